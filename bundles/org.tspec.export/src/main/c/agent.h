/* A test policy in play against a system. Each tick is a round: observe, match, let the testers move, drive. */
#ifndef AGENT_H
#define AGENT_H

#include "monitor.h"

/* A position of the game, with the move that the testers make, or all that the subject has. */
typedef struct {
    int *values;
    bool subjectToMove, goal;
    int moveCount;
    /* The indices of the states that follow. */
    int *moves;
} State;

typedef struct {
    /* False if only the testers change the variable, so that it shows whether they have arrived. */
    bool ofSubject;
    int variable;
    Formula value;
} Observation;

/* A move of the subject, as the rules of the game have it. */
typedef struct {
    Formula guard;
    int updateCount;
    Assignment *updates;
} Rule;

typedef struct {
    /* The signals, of which the game's variables are those from firstVariable on. */
    const Trace *trace;
    int firstVariable, variableCount;
    int tickRows, laps;
    int observationCount, driveCount, stateCount, ruleCount, invariantCount;
    Observation *observations;
    Assignment *drives;
    State *states;
    Rule *rules;
    Formula *invariants;
    /* Room for two positions, and a trace of one row to evaluate the rules on. */
    double *before, *after;
    Trace position;
} Agent;

typedef enum {
    IN_STEP,
    /* The subject has not completed an allowed move. */
    AWAITING_SUBJECT,
    /* The observed testers are not yet where the game has them. The play goes on up to this status. */
    AWAITING_TESTERS,
    /* The system has been seen to reach the final position. */
    OVER,
    WRONG_START,
    /* What was observed is neither an allowed move nor a part of one. */
    BROKEN,
    /* The testers were too late, or what was observed fits several moves, or was taken for the wrong one. */
    UNCLEAR
} PlayStatus;

/* What is known of one observed variable. */
typedef struct {
    /* In the latest round. */
    double seen;
    /* What the subject's moves are matched with: what was seen, unless that only waits for the testers. */
    double taken;
    /* Its value before the testers' move, until it has been seen to follow that move. */
    int departure;
} Observed;

/* All that changes as an agent plays. */
typedef struct {
    const Agent *agent;
    const State *state;
    /* The state that the subject last left by a visible move, if any, and the state that this led to. */
    const State *left, *entered;
    PlayStatus status;
    bool testersArrived;
    /* The subject has made a visible move that waits for the testers to arrive. */
    bool unanswered;
    int rowOfLastMove;
    /* The wins or laps of the game, and those of them at which the system has been seen to arrive. */
    int goals, confirmedGoals;
    Observed *observed;
    /* The value of each drive, which is held from tick to tick. */
    double *driven;
} Play;

INTERNAL Agent *readAgent(Reader *reader, const Trace *trace, int inputCount, int firstVariable, int variableCount);

/* A play after the testers' opening move, whose drives are in row 0 of the trace. */
INTERNAL Play newPlay(Reader *reader, const Agent *agent);
INTERNAL void copyPlay(Play *to, const Play *from);

/* Takes each row in turn once it has its outputs, and writes its driven inputs and the game's variables. */
INTERNAL void react(Play *play, int row);

/* The verdict on the game, apart from the requirements. */
INTERNAL Verdict gameVerdict(const Play *play);

#endif
