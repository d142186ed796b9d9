#include "formula.h"

/* The first versions of these let the prebuilt library load on systems that are older than the one that built it. */
#if defined(TSPEC_PREBUILT) && defined(__GLIBC__) && defined(__x86_64__)
__asm__(".symver exp, exp@GLIBC_2.2.5");
__asm__(".symver log, log@GLIBC_2.2.5");
__asm__(".symver pow, pow@GLIBC_2.2.5");
__asm__(".symver fmod, fmod@GLIBC_2.2.5");
#endif

/* Keeps the recursion within the stack of any thread. */
#define MOST_LEVELS 1000

/* Up to here, nanoseconds are exact in a double. */
#define MOST_SECONDS 9e6

/* The rounding of two operands and of one operation stays below this many units in the last place. */
#define ROUNDING_ULPS 4

static void readWindow(Reader *reader, int earliest, int rows, Window *window) {
    window->first = readInteger(reader, earliest, rows);
    window->last = readInteger(reader, earliest, rows);
    window->bounded = readFlag(reader);
    window->missesGrid = readFlag(reader);
}

static void readBand(Reader *reader, int rows, Band *band) {
    band->behind = readInteger(reader, 0, rows);
    band->ahead = readInteger(reader, 0, 2 * rows);
    band->absolute = readNumber(reader);
    band->relative = readNumber(reader);
    band->recorded = readFlag(reader);
    band->outlastsRun = readFlag(reader);
}

static bool takesTwo(Function function) {
    return function == POW || function == ATAN2 || function == RAMP || function == PULSE || function == DELAY;
}

/* Returns how many operands the formula needs at least. */
static int readSettings(Reader *reader, const Trace *trace, Formula *formula) {
    int rows = trace->grid.rows;
    switch (formula->kind) {
    case LITERAL:
        formula->number = readNumber(reader);
        return 0;
    case TIME:
        return 0;
    case SIGNAL:
    case COLUMN:
        formula->choice = readInteger(reader, 0, trace->columnCount - 1);
        return 0;
    case MEASURE:
        readWindow(reader, 0, rows, &formula->window);
        formula->choice = readInteger(reader, 0, FINAL);
        formula->number = readNumber(reader);
        return 1;
    case ARITHMETIC:
    case TIME_ARITHMETIC:
        formula->choice = readInteger(reader, 0, REMAINDER);
        return 2;
    case COMPARISON:
        formula->choice = readInteger(reader, 0, NOT_EQUAL);
        return 2;
    case CALL:
        formula->choice = readInteger(reader, 0, INTEGRAL);
        return takesTwo((Function) formula->choice) ? 2 : 1;
    case LOOKUP:
        formula->from.values = readColumn(reader, &formula->from.length);
        formula->to.values = readColumn(reader, &formula->to.length);
        expect(reader, formula->from.length > 0 && formula->from.length == formula->to.length);
        return 1;
    case NOT:
        return 1;
    case AND:
    case OR:
    case GUARD:
        return 2;
    case CHOICE:
        return 3;
    case MATCHES:
        readBand(reader, rows, &formula->band);
        return 2;
    case WITHIN:
        readWindow(reader, -rows, rows, &formula->window);
        formula->choice = readInteger(reader, 0, SOME);
        return 1;
    case REACH:
        readWindow(reader, -rows, rows, &formula->window);
        return 2;
    }
    return 0;
}

static void readLevel(Reader *reader, const Trace *trace, Formula *formula, int level) {
    if (level > MOST_LEVELS && !reader->failure) {
        reader->failure = "a formula is nested too deeply; split it into several expectations";
    }
    formula->kind = (Kind) readInteger(reader, 0, MATCHES);
    int needed = readSettings(reader, trace, formula);
    formula->operands = readList(reader, &formula->operandCount, sizeof(Formula));
    formula->temporal = formula->kind >= WITHIN;
    formula->height = 1;
    allocateHistory(reader, trace, formula);
    for (int index = 0; expect(reader, formula->operandCount >= needed) && index < formula->operandCount; index++) {
        Formula *operand = &formula->operands[index];
        readLevel(reader, trace, operand, level + 1);
        formula->temporal |= operand->temporal && formula->kind >= NOT;
        formula->height = higher(formula->height, operand->height + 1);
    }
}

void readFormula(Reader *reader, const Trace *trace, Formula *formula) {
    readLevel(reader, trace, formula, 1);
}

Assignment *readAssignments(Reader *reader, const Trace *trace, int targets, int *count) {
    Assignment *assignments = readList(reader, count, sizeof *assignments);
    for (int index = 0; index < *count; index++) {
        assignments[index].target = readInteger(reader, 0, targets - 1);
        readFormula(reader, trace, &assignments[index].value);
    }
    return assignments;
}

bool readsSignal(const Formula *formula, int first, int last) {
    bool found = formula->kind == SIGNAL && formula->choice >= first && formula->choice <= last;
    for (int index = 0; !found && index < formula->operandCount; index++) {
        found = readsSignal(&formula->operands[index], first, last);
    }
    return found;
}

static double calculate(Arithmetic operation, double left, double right) {
    switch (operation) {
    case ADD:
        return left + right;
    case SUBTRACT:
        return left - right;
    case MULTIPLY:
        return left * right;
    case DIVIDE:
        return left / right;
    default: {
        /* The remainder has the sign of the divisor. */
        double rest = fmod(left, right);
        return rest != 0 && (rest < 0) != (right < 0) ? rest + right : rest;
    }
    }
}

static bool isWhole(double seconds, double ticks) {
    return (double) rounded(seconds * ticks) / ticks == seconds;
}

/* Exact where the true result is a whole number of ticks: 0.1 s + 0.2 s is 0.3 s. */
static double calculateTimes(Arithmetic operation, double left, double right, double ticks) {
    if (operation == REMAINDER && right != 0 && isWhole(left, ticks) && isWhole(right, ticks)) {
        int64_t divisor = rounded(right * ticks);
        int64_t rest = divisor == -1 ? 0 : rounded(left * ticks) % divisor;
        return (double) (rest != 0 && (rest < 0) != (divisor < 0) ? rest + divisor : rest) / ticks;
    }
    double result = calculate(operation, left, right);
    double size = fabs(result);
    if (operation == ADD || operation == SUBTRACT) {
        size = most(size, most(fabs(left), fabs(right)));
    }
    double whole = (double) rounded(result * ticks) / ticks;
    double ulp = nextafter(size, INFINITY) - size;
    return size <= MOST_SECONDS && fabs(whole - result) <= ROUNDING_ULPS * ulp ? whole : result;
}

static double compare(Comparison comparison, double left, double right) {
    if (isnan(left) || isnan(right)) {
        return NAN;
    }
    switch (comparison) {
    case LESS:
        return left < right;
    case LESS_OR_EQUAL:
        return left <= right;
    case GREATER:
        return left > right;
    case GREATER_OR_EQUAL:
        return left >= right;
    case EQUAL:
        return left == right;
    default:
        return left != right;
    }
}

static double stepAt(int64_t nowNanos, double start) {
    return isnan(start) ? NAN : nowNanos >= nanosOf(start) ? 1 : 0;
}

static double rampAt(Grid grid, int row, double start, double end) {
    double now = (double) nanosAt(grid, row), from = (double) nanosOf(start), to = (double) nanosOf(end);
    if (isnan(start) || isnan(end) || to < from) {
        return NAN;
    }
    if (now >= to || now <= from) {
        return now >= to;
    }
    return hasWholeNanos(grid) ? (now - from) / (to - from) : (secondsAt(grid, row) - start) / (end - start);
}

static double delayed(const Formula *signal, double seconds, const Trace *trace, int row) {
    if (!(seconds >= 0)) {
        return NAN;
    }
    int64_t rows = rounded((double) nanosOf(seconds) / stepNanos(trace->grid));
    return rows > row ? 0 : valueAt(signal, trace, row - (int) rows);
}

static double rate(const Formula *signal, const Trace *trace, int row) {
    return row < trace->grid.rows
        ? (valueAt(signal, trace, row) - valueAt(signal, trace, row - 1)) / secondsAt(trace->grid, 1)
        : NAN;
}

static double call(const Formula *formula, const Trace *trace, int row) {
    const Formula *arguments = formula->operands;
    if (formula->choice == DELAY) {
        return delayed(arguments, valueAt(&arguments[1], trace, row), trace, row);
    }
    if (formula->choice == RATE) {
        return rate(arguments, trace, higher(1, row));
    }
    if (formula->choice >= PREVIOUS) {
        return pastValueAt(formula, trace, row);
    }
    int64_t now = nanosAt(trace->grid, row);
    double first = valueAt(arguments, trace, row);
    switch ((Function) formula->choice) {
    case NEGATE:
        return 0 - first;
    case ABS:
        return fabs(first);
    case FLOOR:
        return floor(first);
    case SQRT:
        return sqrt(first);
    case SIN:
        return sin(first);
    case COS:
        return cos(first);
    case EXP:
        return exp(first);
    case LOG:
        return log(first);
    case POW: {
        /* Unlike pow, this lets no NaN vanish. */
        double exponent = valueAt(&arguments[1], trace, row);
        return isnan(first) || isnan(exponent) || (fabs(first) == 1 && isinf(exponent)) ? NAN : pow(first, exponent);
    }
    case SIGN:
        return isnan(first) ? first : (first > 0) - (first < 0);
    case ROUND:
        return round(first) + 0.0;
    case TANH:
        return tanh(first);
    case ATAN2:
        return atan2(first, valueAt(&arguments[1], trace, row));
    case STEP:
        return stepAt(now, first);
    case RAMP:
        return rampAt(trace->grid, row, first, valueAt(&arguments[1], trace, row));
    case PULSE:
        return stepAt(now, first) * (1 - stepAt(now, valueAt(&arguments[1], trace, row)));
    case MINIMUM:
    case MAXIMUM:
        for (int index = 1; index < formula->operandCount; index++) {
            first = (formula->choice == MINIMUM ? least : most)(first, valueAt(&arguments[index], trace, row));
        }
        break;
    case DELAY: case RATE: case PREVIOUS: case RISES: case CHANGES: case HELD_FOR: case COUNT: case INTEGRAL:
        break;
    }
    return first;
}

static double lookUp(const Formula *table, double value) {
    const double *from = table->from.values, *to = table->to.values;
    int below = 0, above = table->from.length - 1;
    if (!(value > from[below] && value < from[above])) {
        return isnan(value) ? value : to[value <= from[below] ? below : above];
    }
    while (above - below > 1) {
        int middle = below + (above - below) / 2;
        *(from[middle] <= value ? &below : &above) = middle;
    }
    return to[below] + (value - from[below]) / (from[above] - from[below]) * (to[above] - to[below]);
}

static double combine(const Formula *formula, Grid grid, double left, double right) {
    switch (formula->kind) {
    case ARITHMETIC:
        return calculate((Arithmetic) formula->choice, left, right);
    case TIME_ARITHMETIC:
        return calculateTimes((Arithmetic) formula->choice, left, right, grid.step.ticksPerSecond);
    case COMPARISON:
        return compare((Comparison) formula->choice, left, right);
    case AND:
        return left == 0 || right == 0 ? 0 : least(left, right);
    default:
        return left == 1 || right == 1 ? 1 : most(left, right);
    }
}

double valueAt(const Formula *formula, const Trace *trace, int row) {
    const Formula *operands = formula->operands;
    switch (formula->kind) {
    case LITERAL:
        return formula->number;
    case TIME:
        return secondsAt(trace->grid, row);
    case SIGNAL:
    case COLUMN:
        return trace->columns[formula->choice].values[row];
    case MEASURE:
        return formula->measured.value;
    case CALL:
        return call(formula, trace, row);
    case LOOKUP:
        return lookUp(formula, valueAt(operands, trace, row));
    case NOT:
        return 1 - valueAt(operands, trace, row);
    case CHOICE: {
        double condition = valueAt(operands, trace, row);
        return isnan(condition) ? NAN : valueAt(&operands[condition != 0 ? 1 : 2], trace, row);
    }
    case ARITHMETIC:
    case TIME_ARITHMETIC:
    case COMPARISON:
    case AND:
    case OR:
        return combine(formula, trace->grid, valueAt(operands, trace, row), valueAt(&operands[1], trace, row));
    case WITHIN:
    case REACH:
        return formula->history ? pastValueAt(formula, trace, row) : NAN;
    case GUARD:
    case MATCHES:
        break;
    }
    return NAN; /* A formula that looks ahead has no plain value. */
}
