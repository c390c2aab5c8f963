/* The kernel's network in floating point: its loss on one example, the gradient, and its quantised form. */
#pragma once
#include <math.h>

#include "moves.h"
#include "network.h"

typedef struct {
    _Alignas(64) float input[PLANES * 64][WIDTH];
    float hidden[HIDDEN][FEATURES], policy[POLICY_ROWS][FEATURES];
    float input_bias[WIDTH], hidden_bias[HIDDEN], policy_bias[POLICY_ROWS], value[HIDDEN];
} Model;

enum { PARAMETERS = sizeof(Model) / sizeof(float) };

/* What came of an example. Games are written backwards, so one that was FOLLOWED comes after its sequel. */
typedef enum { DETOUR, FOLLOWED, DECISIVE, STALLED } Sequel;

/* As selfplay.py writes it. */
typedef struct {
    Squares mine, theirs, captured;
    float chance; /* of winning, for the side to move */
    uint8_t from, to, sequel, padding;
} Example;

typedef struct {
    double value, policy, hits;
} Loss;

static const float POLICY_SHARE = 0.04f; /* of the gradient, beside the value's 1 */
static const float NORMALISING = 0.2f;   /* the pull of the moves' total probability toward 1 */

static inline float clip(float x, float low, float high) { return x < low ? low : x > high ? high : x; }

static inline float inner(const float *restrict a, const float *restrict b) {
    float total = 0;
    for (int i = 0; i < FEATURES; i++) total += a[i] * b[i];
    return total;
}

static inline void add_scaled(float *restrict to, const float *restrict from, float scale, int length) {
    for (int i = 0; i < length; i++) to[i] += scale * from[i];
}

/* One example's way through the model. Without `gradient`, only the loss is found. */
typedef struct {
    _Alignas(64) float features[FEATURES], blame[FEATURES]; /* blame is the loss's derivative */
    const Model *model;
    Model *gradient;
    Loss *loss;
} Pass;

static inline void blame_row(Pass *pass, const float *row, float *row_gradient, float blame) {
    add_scaled(pass->blame, row, blame, FEATURES);
    add_scaled(row_gradient, pass->features, blame, FEATURES);
}

/* The loss is the cross-entropy, less the label's own entropy. */
static void value_head(Pass *pass, const Board *board, float target) {
    const Model *model = pass->model;
    float hidden[HIDDEN], logit = (float)material(board) / SCORE_SCALE;
    for (int i = 0; i < HIDDEN; i++) {
        hidden[i] = clip(inner(pass->features, model->hidden[i]) + model->hidden_bias[i], 0, HIDDEN_MOST);
        logit += hidden[i] * model->value[i];
    }
    float chance = 1 / (1 + expf(-clip(logit, -15, 15))), p = clip(target, 1e-6f, 1 - 1e-6f);
    pass->loss->value += p * logf(p / chance) + (1 - p) * logf((1 - p) / (1 - chance));
    for (int i = 0; pass->gradient && i < HIDDEN; i++) {
        pass->gradient->value[i] += (chance - target) * hidden[i];
        if (hidden[i] <= 0 || hidden[i] >= HIDDEN_MOST) continue;
        float blame = (chance - target) * model->value[i];
        pass->gradient->hidden_bias[i] += blame;
        blame_row(pass, model->hidden[i], pass->gradient->hidden[i], blame);
    }
}

static inline float policy_term(const Pass *pass, int row) {
    return inner(pass->features, pass->model->policy[row]) + pass->model->policy_bias[row];
}

static inline void blame_policy_term(Pass *pass, int row, float blame) {
    pass->gradient->policy_bias[row] += blame;
    blame_row(pass, pass->model->policy[row], pass->gradient->policy[row], blame);
}

static void policy_head(Pass *pass, const Board *board, const Move *chosen) {
    static _Thread_local Move moves[MAX_MOVES];
    static _Thread_local float odds[MAX_MOVES];
    int length = (int)(add_quiet_moves(board, add_captures(board, moves)) - moves), right = 0, best = 0;
    for (int i = 0; i < length; i++) {
        odds[i] = policy_term(pass, policy_row(moves + i));
        for (Squares captured = moves[i].captured; captured;) odds[i] += policy_term(pass, CAPTURE_ROWS + pop(&captured));
        if (moves[i].from == chosen->from && moves[i].to == chosen->to && moves[i].captured == chosen->captured) right = i;
        if (odds[i] > odds[best]) best = i;
    }
    float total = 0;
    for (int i = 0; i < length; i++) total += odds[i] = expf(clip(odds[i], -30, 30));
    pass->loss->policy -= logf(odds[right] / total);
    pass->loss->hits += best == right;
    float scale = (1 + NORMALISING * logf(total)) / total;
    for (int i = 0; pass->gradient && i < length; i++) {
        float blame = POLICY_SHARE * (odds[i] * scale - (float)(i == right));
        if (fabsf(blame) < POLICY_SHARE / 1000) continue; /* hopeless moves are many, and teach nothing */
        blame_policy_term(pass, policy_row(moves + i), blame);
        for (Squares captured = moves[i].captured; captured;) blame_policy_term(pass, CAPTURE_ROWS + pop(&captured), blame);
    }
}

/* In tiles that fit the registers. */
static inline void add_up_inputs(const Model *model, const int *inputs, int length, float *sums) {
    typedef float Lanes __attribute__((vector_size(32), may_alias));
    enum { TILE = 8 };
    for (int at = 0; at < WIDTH; at += 8 * TILE) {
        Lanes tile[TILE];
        memcpy(tile, model->input_bias + at, sizeof tile);
        for (int row = 0; row < length; row++)
            for (int i = 0; i < TILE; i++) tile[i] += ((const Lanes *)(model->input[inputs[row]] + at))[i];
        memcpy(sums + at, tile, sizeof tile);
    }
}

static void study(const Model *model, const Example *example, Model *gradient, Loss *loss) {
    Board board = {example->mine, example->theirs, 0};
    Squares planes[PLANES];
    describe(&board, planes);
    int inputs[PLANES * 64], length = 0;
    for (int plane = 0; plane < PLANES; plane++)
        while (planes[plane]) inputs[length++] = 64 * plane + pop(planes + plane);

    _Alignas(64) float sums[WIDTH], blame[WIDTH];
    const float most = 255.0f / SUM_ONE;
    Pass pass = {.model = model, .gradient = gradient, .loss = loss};
    add_up_inputs(model, inputs, length, sums);
    for (int i = 0; i < WIDTH; i++) sums[i] = clip(sums[i], 0, most);
    for (int i = 0; i < FEATURES; i++) pass.features[i] = sums[i] * sums[i + FEATURES];

    value_head(&pass, &board, example->chance);
    policy_head(&pass, &board, &(Move){example->captured, example->from, example->to, 0});
    if (!gradient) return;

    for (int i = 0; i < FEATURES; i++) {
        blame[i] = pass.blame[i] * sums[i + FEATURES];
        blame[i + FEATURES] = pass.blame[i] * sums[i];
    }
    for (int i = 0; i < WIDTH; i++) blame[i] = sums[i] > 0 && sums[i] < most ? blame[i] : 0;
    add_scaled(gradient->input_bias, blame, 1, WIDTH);
    for (int i = 0; i < length; i++) add_scaled(gradient->input[inputs[i]], blame, 1, WIDTH);
}

/* Keeps the weights that become bytes within a byte. */
static void confine(Model *model) {
    const float hidden = 127.0f / HIDDEN_WEIGHT_ONE, policy = 127.0f / POLICY_WEIGHT_ONE;
    for (int row = 0; row < HIDDEN; row++)
        for (int i = 0; i < FEATURES; i++) model->hidden[row][i] = clip(model->hidden[row][i], -hidden, hidden);
    for (int row = 0; row < POLICY_ROWS; row++)
        for (int i = 0; i < FEATURES; i++) model->policy[row][i] = clip(model->policy[row][i], -policy, policy);
}

static inline int32_t fixed(float x, int one) { return (int32_t)lrintf(x * (float)one); }

static void quantise(const Model *model, Network *network) {
    for (int i = 0; i < WIDTH; i++) {
        network->input_bias[i] = (int16_t)fixed(model->input_bias[i], SUM_ONE);
        for (int row = 0; row < PLANES * 64; row++) network->input[row][i] = (int16_t)fixed(model->input[row][i], SUM_ONE);
    }
    for (int row = 0; row < HIDDEN; row++) {
        network->hidden_bias[row] = fixed(model->hidden_bias[row], FEATURE_ONE * HIDDEN_WEIGHT_ONE);
        network->value[row] = fixed(model->value[row], VALUE_WEIGHT_ONE);
        for (int i = 0; i < FEATURES; i++) network->hidden[row][i] = (int8_t)fixed(model->hidden[row][i], HIDDEN_WEIGHT_ONE);
    }
    for (int row = 0; row < POLICY_ROWS; row++) {
        network->policy_bias[row] = fixed(model->policy_bias[row], FEATURE_ONE * POLICY_WEIGHT_ONE);
        for (int i = 0; i < FEATURES; i++) network->policy[row][i] = (int8_t)fixed(model->policy[row][i], POLICY_WEIGHT_ONE);
    }
}
