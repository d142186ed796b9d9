/* Reads an agent, and rules on its game. */
#include "agent.h"

#include <limits.h>

static void readState(Reader *reader, const Agent *agent, State *state) {
    state->values = allocate(reader, (size_t) agent->variableCount, sizeof(int));
    for (int index = 0; state->values && index < agent->variableCount; index++) {
        state->values[index] = readInteger(reader, INT_MIN, INT_MAX);
    }
    state->subjectToMove = readFlag(reader);
    state->goal = readFlag(reader);
    state->moves = readList(reader, &state->moveCount, sizeof(int));
    for (int index = 0; index < state->moveCount; index++) {
        state->moves[index] = readInteger(reader, 0, agent->stateCount - 1);
    }
}

static void readRules(Reader *reader, Agent *agent) {
    const Trace *trace = agent->trace;
    agent->rules = readList(reader, &agent->ruleCount, sizeof(Rule));
    for (int index = 0; index < agent->ruleCount; index++) {
        Rule *rule = &agent->rules[index];
        readFormula(reader, trace, &rule->guard);
        rule->updates = readAssignments(reader, trace, agent->variableCount, &rule->updateCount);
    }
    agent->invariants = readList(reader, &agent->invariantCount, sizeof(Formula));
    for (int index = 0; index < agent->invariantCount; index++) {
        readFormula(reader, trace, &agent->invariants[index]);
    }
    agent->before = allocate(reader, (size_t) agent->variableCount, sizeof(double));
    agent->after = allocate(reader, (size_t) agent->variableCount, sizeof(double));
    Column *columns = allocate(reader, (size_t) trace->columnCount, sizeof *columns);
    for (int index = 0; columns && index < trace->columnCount; index++) {
        columns[index] = trace->columns[index];
    }
    agent->position = (Trace) {{trace->grid.step, 1}, columns, trace->columnCount};
}

Agent *readAgent(Reader *reader, const Trace *trace, int inputCount, int firstVariable, int variableCount) {
    Agent *agent = allocate(reader, 1, sizeof *agent);
    if (!agent) {
        return NULL;
    }
    *agent = (Agent) {.trace = trace, .firstVariable = firstVariable, .variableCount = variableCount};
    agent->tickRows = readInteger(reader, 1, INT_MAX);
    agent->laps = readInteger(reader, 0, INT_MAX);
    agent->observations = readList(reader, &agent->observationCount, sizeof(Observation));
    for (int index = 0; index < agent->observationCount; index++) {
        Observation *observation = &agent->observations[index];
        observation->ofSubject = readFlag(reader);
        observation->variable = readInteger(reader, 0, variableCount - 1);
        readFormula(reader, trace, &observation->value);
    }
    agent->drives = readAssignments(reader, trace, inputCount, &agent->driveCount);
    agent->states = readList(reader, &agent->stateCount, sizeof(State));
    for (int index = 0; index < agent->stateCount; index++) {
        readState(reader, agent, &agent->states[index]);
    }
    readRules(reader, agent);
    return expect(reader, agent->stateCount > 0) ? agent : NULL;
}

static double valueIn(const Agent *agent, double *position, const Formula *formula) {
    for (int index = 0; index < agent->variableCount; index++) {
        agent->position.columns[agent->firstVariable + index] = (Column) {&position[index], 1};
    }
    return valueAt(formula, &agent->position, 0);
}

/* Whether a move is allowed in the position `before`, and leads to what was seen of the subject. */
static bool explains(const Play *play, const Rule *rule) {
    const Agent *agent = play->agent;
    for (int index = 0; index < agent->variableCount; index++) {
        agent->after[index] = agent->before[index];
    }
    for (int index = 0; index < rule->updateCount; index++) {
        agent->after[rule->updates[index].target] = valueIn(agent, agent->before, &rule->updates[index].value);
    }
    bool fits = valueIn(agent, agent->before, &rule->guard) != 0;
    for (int index = 0; index < agent->observationCount; index++) {
        const Observation *observation = &agent->observations[index];
        fits &= !observation->ofSubject || agent->after[observation->variable] == play->observed[index].seen;
    }
    for (int index = 0; index < agent->invariantCount; index++) {
        fits &= valueIn(agent, agent->after, &agent->invariants[index]) != 0;
    }
    return fits;
}

/* Whether the subject made a move that is allowed where the late testers really are. */
static bool fitsLateTesters(const Play *play) {
    const Agent *agent = play->agent;
    bool possible = !play->testersArrived;
    for (int index = 0; index < agent->variableCount; index++) {
        agent->before[index] = play->state->values[index];
    }
    for (int index = 0; index < agent->observationCount; index++) {
        if (!agent->observations[index].ofSubject) {
            agent->before[agent->observations[index].variable] = play->observed[index].seen;
            possible &= isfinite(play->observed[index].seen) != 0;
        }
    }
    for (int index = 0; possible && index < agent->ruleCount; index++) {
        if (explains(play, &agent->rules[index])) {
            return true;
        }
    }
    return false;
}

Verdict gameVerdict(const Play *play) {
    switch (play->status) {
    case WRONG_START:
        return FAILED;
    case BROKEN:
        return fitsLateTesters(play) ? UNDECIDED : FAILED;
    case UNCLEAR:
        return UNDECIDED;
    default:
        return play->confirmedGoals >= play->agent->laps ? PASSED : UNDECIDED;
    }
}
