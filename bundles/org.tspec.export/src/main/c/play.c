/* Follows the subject through the game, and makes the testers' moves. */
#include <string.h>

#include "agent.h"

#define ROUNDING 1e-9

#define EACH_OBSERVATION(index) for (int index = 0; index < play->agent->observationCount; index++)

static int valueOf(const Play *play, const State *state, int observation) {
    return state->values[play->agent->observations[observation].variable];
}

static bool isOfSubject(const Play *play, int observation) {
    return play->agent->observations[observation].ofSubject;
}

static const State *successor(const Play *play, const State *state, int move) {
    return &play->agent->states[state->moves[move]];
}

static bool isBetween(double from, double value, double to) {
    return value >= least(from, to) && value <= most(from, to);
}

static bool isSamePosition(const Play *play, const State *a, const State *b) {
    return memcmp(a->values, b->values, (size_t) play->agent->variableCount * sizeof(int)) == 0;
}

/* Whether each observed variable of the subject lies between its values in two states, inclusive. */
static bool liesBetween(const Play *play, const State *from, const State *to) {
    EACH_OBSERVATION(index) {
        if (isOfSubject(play, index)
                && !isBetween(valueOf(play, from, index), play->observed[index].taken, valueOf(play, to, index))) {
            return false;
        }
    }
    return true;
}

static bool isAt(const Play *play, const State *state) {
    return liesBetween(play, state, state);
}

static bool passesThrough(const Play *play, const State *from, const State *middle, const State *to) {
    EACH_OBSERVATION(index) {
        if (!isBetween(valueOf(play, from, index), valueOf(play, middle, index), valueOf(play, to, index))) {
            return false;
        }
    }
    return true;
}

/* Whether the move to a state changes only what is observed. */
static bool isAllSeen(const Play *play, const State *next) {
    int unseen = 0;
    for (int variable = 0; variable < play->agent->variableCount; variable++) {
        unseen += next->values[variable] != play->state->values[variable];
    }
    EACH_OBSERVATION(index) {
        unseen -= valueOf(play, next, index) != valueOf(play, play->state, index);
    }
    return unseen == 0;
}

/* Whether what is observed is an allowed move, or a part of one. */
static bool isUnderWay(const Play *play) {
    for (int move = 0; move < play->state->moveCount; move++) {
        if (liesBetween(play, play->state, successor(play, play->state, move))) {
            return true;
        }
    }
    return false;
}

static bool missesTestersMove(const Play *play, int index) {
    return play->observed[index].departure != valueOf(play, play->state, index);
}

static bool isWithinTestersMove(const Play *play, int index) {
    return isBetween(play->observed[index].departure, play->observed[index].taken, valueOf(play, play->state, index));
}

/* Whether a variable that both sides write is still on its way through the testers' move. */
static bool lags(const Play *play, int index) {
    return isOfSubject(play, index) && missesTestersMove(play, index) && isWithinTestersMove(play, index);
}

static void make(Play *play, int row, const State *next) {
    EACH_OBSERVATION(index) {
        play->observed[index].departure = valueOf(play, play->state->subjectToMove ? next : play->state, index);
    }
    play->state = next;
    play->goals += next->goal;
    play->rowOfLastMove = row;
}

static void moveTesters(Play *play, int row) {
    if (!play->state->subjectToMove && play->state->moveCount > 0) {
        make(play, row, successor(play, play->state, 0));
    }
}

/* A move that was matched may have been a part of a longer one, as a step ahead is of a diagonal step. */
static PlayStatus rematch(Play *play, int row) {
    PlayStatus found = BROKEN;
    for (int move = 0; play->left && move < play->left->moveCount; move++) {
        const State *end = successor(play, play->left, move);
        if (passesThrough(play, play->left, play->entered, end) && liesBetween(play, play->entered, end)) {
            if (!isAt(play, end)) {
                found = AWAITING_SUBJECT;
            } else if (!isSamePosition(play, play->state, play->entered)) {
                return UNCLEAR;
            } else {
                play->entered = end;
                make(play, row, end);
                return IN_STEP;
            }
        }
    }
    return found;
}

static PlayStatus match(Play *play, int row) {
    if (!isUnderWay(play)) {
        return play->unanswered ? UNCLEAR : rematch(play, row);
    }
    const State *made = NULL;
    bool ambiguous = false;
    for (int move = 0; move < play->state->moveCount; move++) {
        const State *next = successor(play, play->state, move);
        if (isAt(play, next)) {
            ambiguous |= made && !isSamePosition(play, made, next);
            made = !made || isAllSeen(play, next) ? next : made;
        }
    }
    play->unanswered = made && !play->testersArrived && !isAt(play, play->state);
    if (!made || !play->testersArrived) {
        return play->testersArrived ? AWAITING_SUBJECT : AWAITING_TESTERS;
    }
    if (ambiguous && !isAllSeen(play, made)) {
        return UNCLEAR;
    }
    if (!isAt(play, play->state)) {
        play->left = play->state;
        play->entered = made;
    }
    make(play, row, made);
    return IN_STEP;
}

static void takeTurn(Play *play, int row) {
    bool lagging = false, onlyLagging = true;
    EACH_OBSERVATION(index) {
        lagging |= lags(play, index);
        onlyLagging &= !isOfSubject(play, index) || isWithinTestersMove(play, index);
    }
    if (lagging && (onlyLagging || !isUnderWay(play))) {
        play->testersArrived = false;
        EACH_OBSERVATION(index) {
            if (lags(play, index)) {
                play->observed[index].taken = valueOf(play, play->state, index);
            }
        }
    }
    play->status = match(play, row);
    if (play->testersArrived && (play->status == IN_STEP || (play->status == AWAITING_SUBJECT && !lagging))) {
        play->confirmedGoals = play->goals;
    }
    if (play->status == IN_STEP) {
        moveTesters(play, row);
    }
}

/* As in any round, the subject may move on during the one tick that the testers have for their move. */
static void finish(Play *play, int row) {
    bool arrived = play->testersArrived;
    EACH_OBSERVATION(index) {
        arrived &= !missesTestersMove(play, index);
    }
    if (arrived && row - play->rowOfLastMove == play->agent->tickRows) {
        play->confirmedGoals = play->goals;
    } else if (arrived && !isAt(play, play->state)) {
        play->status = UNCLEAR;
    }
}

/* A goal counts at once if the system shows its position already. Otherwise it waits for the testers. */
static void confirmGoals(Play *play) {
    bool shown = true;
    EACH_OBSERVATION(index) {
        shown &= play->observed[index].seen == valueOf(play, play->state, index);
    }
    if (shown) {
        play->confirmedGoals = play->goals;
    }
    if (play->confirmedGoals < play->goals) {
        play->status = AWAITING_TESTERS;
    } else if (play->state->moveCount == 0) {
        play->status = OVER;
    }
}

static void observe(Play *play, int row) {
    play->testersArrived = true;
    EACH_OBSERVATION(index) {
        Observed *observed = &play->observed[index];
        double value = valueAt(&play->agent->observations[index].value, play->agent->trace, row);
        observed->seen = observed->taken = fabs(value - round(value)) <= ROUNDING ? round(value) : value;
        bool arrived = observed->seen == valueOf(play, play->state, index);
        play->testersArrived &= isOfSubject(play, index) || arrived;
        observed->departure = arrived ? valueOf(play, play->state, index) : observed->departure;
    }
}

/* At time 0 the subject has had no time to move, so the round only checks the start. */
static void playRound(Play *play, int row) {
    observe(play, row);
    if (row == 0) {
        play->status = liesBetween(play, play->agent->states, play->state) ? IN_STEP : WRONG_START;
    } else if (play->state->moveCount == 0) {
        finish(play, row);
    } else {
        takeTurn(play, row);
    }
    if (play->status <= AWAITING_TESTERS) {
        confirmGoals(play);
    }
}

static void writeRow(const Play *play, int row) {
    const Agent *agent = play->agent;
    for (int index = 0; index < agent->variableCount; index++) {
        agent->trace->columns[agent->firstVariable + index].values[row] = play->state->values[index];
    }
    for (int index = 0; index < agent->driveCount; index++) {
        agent->trace->columns[agent->drives[index].target].values[row] = play->driven[index];
    }
}

void react(Play *play, int row) {
    const Agent *agent = play->agent;
    writeRow(play, row);
    if (row % agent->tickRows == 0) {
        if (play->status <= AWAITING_TESTERS) {
            playRound(play, row);
            writeRow(play, row);
        }
        for (int index = 0; index < agent->driveCount; index++) {
            play->driven[index] = valueAt(&agent->drives[index].value, agent->trace, row);
        }
        writeRow(play, row);
    }
}

Play newPlay(Reader *reader, const Agent *agent) {
    Play opening = {.agent = agent, .state = agent->states, .entered = agent->states, .goals = agent->states->goal};
    Play *play = &opening;
    play->observed = allocate(reader, (size_t) agent->observationCount, sizeof(Observed));
    play->driven = allocate(reader, (size_t) agent->driveCount, sizeof(double));
    if (!reader->failure) {
        EACH_OBSERVATION(index) {
            play->observed[index].departure = valueOf(play, play->state, index);
        }
        for (int index = 0; index < agent->driveCount; index++) {
            play->driven[index] = agent->trace->columns[agent->drives[index].target].values[0];
        }
        moveTesters(play, 0);
    }
    return opening;
}

void copyPlay(Play *to, const Play *from) {
    Observed *observed = to->observed;
    double *driven = to->driven;
    *to = *from;
    to->observed = memcpy(observed, from->observed, (size_t) from->agent->observationCount * sizeof *observed);
    to->driven = memcpy(driven, from->driven, (size_t) from->agent->driveCount * sizeof *driven);
}
