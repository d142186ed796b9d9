function fmu = export_for_tspec(model, folder, withSources)
%EXPORT_FOR_TSPEC Export a Simulink model as an FMI 2.0 co-simulation FMU.
%   FMU = EXPORT_FOR_TSPEC(MODEL) writes MODEL.fmu into the current folder and returns its path.
%   FMU = EXPORT_FOR_TSPEC(MODEL, FOLDER) writes it into FOLDER, which is created if need be.
%   FMU = EXPORT_FOR_TSPEC(MODEL, FOLDER, true) adds the C sources, which TSpec compiles on another platform.
%
%   The model is neither changed nor saved, and an FMU that exists is not overwritten.
%
%   THIS SCRIPT HAS NOT BEEN RUN IN MATLAB. If your release rejects an option, see "doc exportToFMU".

    if nargin < 2
        folder = pwd;
    end
    if nargin < 3
        withSources = false;
    end
    folder = char(folder);
    [~, name] = fileparts(char(model));

    fmu = fullfile(folder, [name '.fmu']);
    if isfile(fmu)
        error('tspec:exists', '%s exists. Delete it, or name another folder.', fmu);
    end

    if ~bdIsLoaded(name)
        load_system(model);
        closeAfterwards = onCleanup(@() close_system(name, 0)); %#ok<NASGU>
    end
    if ~strcmp(get_param(name, 'SolverType'), 'Fixed-step')
        error('tspec:solver', ...
            '%s has a variable-step solver. Choose a fixed-step one under Model Settings > Solver.', name);
    end

    if ~isfolder(folder)
        mkdir(folder);
    end
    options = {'SaveDirectory', folder, 'CreateModelAfterGeneratingFMU', 'off', 'AddIcon', 'off'};
    if withSources
        options = [options, {'SaveSourceCodeToFMU', 'on'}];
    end

    if ~isempty(which('exportToFMU'))
        exportToFMU(name, 'FMIVersion', '2.0', 'FMUType', 'CS', options{:});
    elseif ~isempty(which('exportToFMU2CS'))
        exportToFMU2CS(name, options{:});
    else
        error('tspec:exporter', ...
            'This MATLAB has neither exportToFMU nor exportToFMU2CS. Install FMU Builder for Simulink.');
    end

    if ~isfile(fmu)
        error('tspec:export', 'The export ended without writing %s.', fmu);
    end
    fprintf('Wrote %s. Its fixed step is %s.\nNext: tspec inspect "%s"\n', fmu, get_param(name, 'FixedStep'), fmu);
end
