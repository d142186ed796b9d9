function deviations = replay(model)
%REPLAY Replays this test in Simulink, and compares the outputs with the reference results.
%   NOT RUN IN MATLAB: this script follows the documentation of Simulink R2021a, but has not been tried.
%
%   REPLAY('my_model') feeds the test's inputs to the root Inport blocks of your model, and compares the root Outport
%   blocks with the reference. Name each block like its signal or like the FMU's variable. The model may be the one
%   that the FMU was exported from, or one that holds FMU blocks. It is not changed.
%
%   DEVIATIONS = REPLAY(...) returns a table with the largest deviation of each output.
%
%   A replay gives no verdict, and adds no faults. For those, import the FMUs of this folder with FMU blocks, and
%   connect them as wiring.json says.

folder = fileparts(mfilename('fullpath'));
wiring = jsondecode(fileread(fullfile(folder, 'wiring.json')));
if nargin < 1
    error('replay:model', 'Give the name of your model: replay(''my_model'')');
end
[~, name] = fileparts(model);
load_system(model);
inputs = readmatrix(fullfile(folder, wiring.inputFile), 'NumHeaderLines', 1);
reference = readmatrix(fullfile(folder, wiring.referenceFile), 'NumHeaderLines', 1);
step = wiring.stepNumerator / wiring.stepDenominator;
time = wiring.startNanos / 1e9 + (0:wiring.rows - 1)' * step;
reportStartValues(wiring.parts);

inports = rootBlocks(name, 'Inport');
for index = 1:numel(wiring.inputs)
    blockOf(wiring.inputs(index), inports, 'Inport');
end
dataset = Simulink.SimulationData.Dataset;
for index = 1:numel(inports)
    dataset = dataset.addElement(inputFor(inports(index), wiring.inputs, inputs, time), get_param(inports(index), 'Name'));
end

simulation = Simulink.SimulationInput(name);
simulation = simulation.setModelParameter('StartTime', sprintf('%.17g', time(1)), ...
    'StopTime', sprintf('%.17g', time(end)), ...
    'SaveOutput', 'on', 'OutputSaveName', 'yout', 'SaveFormat', 'Dataset', 'LimitDataPoints', 'off');
if ~isempty(inports)
    simulation = simulation.setExternalInput(dataset);
end
result = sim(simulation);

outports = rootBlocks(name, 'Outport');
count = numel(wiring.outputs);
largest = zeros(count, 1);
figure('Name', wiring.name);
for index = 1:count
    signal = wiring.outputs(index);
    logged = result.yout{blockOf(signal, outports, 'Outport')}.Values;
    [times, last] = unique(logged.Time, 'last');
    values = double(logged.Data(:));
    actual = interp1(times, values(last), time, 'linear', 'extrap');
    largest(index) = max(abs(actual - reference(:, index + 1)), [], 'includenan');
    subplot(count, 1, index);
    plot(time, reference(:, index + 1), time, actual, '--');
    ylabel(signal.name, 'Interpreter', 'none');
    legend('reference', 'Simulink');
end
xlabel('time (s)');
deviations = table(string({wiring.outputs.name})', largest, 'VariableNames', {'Output', 'LargestDeviation'});
end

function blocks = rootBlocks(model, type)
% The handles, in the order of the ports.
blocks = find_system(get_param(model, 'Handle'), 'SearchDepth', 1, 'BlockType', type);
[~, order] = sort(arrayfun(@(block) str2double(get_param(block, 'Port')), blocks));
blocks = blocks(order);
end

function fits = isFor(block, signal)
fits = any(strcmp(get_param(block, 'Name'), {signal.name, signal.variable}));
end

function index = blockOf(signal, blocks, type)
index = find(arrayfun(@(block) isFor(block, signal), blocks), 1);
if isempty(index)
    error('replay:port', 'The model has no root %s block named ''%s''.', type, signal.variable);
end
end

function series = inputFor(block, signals, inputs, time)
% Each value holds until the next step. An input that the test does not drive is 0.
values = zeros(size(time));
for index = 1:numel(signals)
    if isFor(block, signals(index))
        values = inputs(:, index + 1);
    end
end
type = get_param(block, 'OutDataTypeStr');
if strcmp(type, 'boolean')
    values = values ~= 0;
elseif ~isempty(regexp(type, '^(single|u?int(8|16|32|64))$', 'once'))
    values = cast(values, type);
end
series = setinterpmethod(timeseries(values, time), 'zoh');
if strcmp(get_param(block, 'Interpolate'), 'on') && isfloat(values)
    warning('replay:interpolate', 'Clear "Interpolate data" in the Inport ''%s'': the test holds each value.', ...
        get_param(block, 'Name'));
end
end

function reportStartValues(parts)
for part = reshape(parts, 1, [])
    for start = reshape(part.start, 1, [])
        fprintf('The test sets %s.%s to %s. Set that in your model too.\n', part.name, start.variable, string(start.value));
    end
end
end
