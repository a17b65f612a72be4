/* Times one M4RI operation on raw PBM matrices, as the peer for the elimination benchmarks.
 *
 * usage: m4ri rank|rref|inverse|product russians|recursive REPEATS RESULT A [B]
 * Prints the least time in seconds and the rank, and writes any matrix result to RESULT. */
#include <m4ri/m4ri.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static mzd_t *load(const char *path) {
    FILE *in = fopen(path, "rb");
    int width, height;
    if (in == NULL || fscanf(in, "P4 %d %d", &width, &height) != 2 || getc(in) == EOF) exit(2);
    mzd_t *loaded = mzd_init(height, width);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x += 8) {
            int byte = getc_unlocked(in);
            if (byte == EOF) exit(2);
            for (int bit = 0; byte != 0 && bit < 8 && x + bit < width; bit++) {
                mzd_write_bit(loaded, y, x + bit, byte >> (7 - bit) & 1);
            }
        }
    }
    fclose(in);
    return loaded;
}

static void store(const char *path, const mzd_t *matrix) {
    FILE *out = fopen(path, "wb");
    if (out == NULL) exit(2);
    fprintf(out, "P4\n%d %d\n", matrix->ncols, matrix->nrows);
    for (int y = 0; y < matrix->nrows; y++) {
        for (int x = 0; x < matrix->ncols; x += 8) {
            int byte = 0;
            for (int bit = 0; bit < 8 && x + bit < matrix->ncols; bit++) {
                byte |= mzd_read_bit(matrix, y, x + bit) << (7 - bit);
            }
            putc(byte, out);
        }
    }
    fclose(out);
}

static double now(void) {
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    return clock.tv_sec + clock.tv_nsec / 1e9;
}

int main(int count, char **arguments) {
    if (count < 6) return 2;
    const char *operation = arguments[1];
    int russians = strcmp(arguments[2], "russians") == 0, rank_only = strcmp(operation, "rank") == 0;
    mzd_t *a = load(arguments[5]), *b = count > 6 ? load(arguments[6]) : NULL;
    double least = 1e9;
    int rank = 0;
    for (int left = atoi(arguments[3]); left > 0; left--) {
        mzd_t *copy = mzd_copy(NULL, a), *result = mzd_init(a->nrows, b ? b->ncols : a->ncols), *answer = result;
        double start = now();
        if (b != NULL) {
            russians ? mzd_mul_m4rm(result, copy, b, 0) : mzd_mul(result, copy, b, 0);
        } else if (strcmp(operation, "inverse") != 0) {
            rank = russians ? mzd_echelonize_m4ri(copy, !rank_only, 0) : mzd_echelonize_pluq(copy, !rank_only);
            answer = copy;
        } else if (russians) {
            mzd_inv_m4ri(result, copy, 0);
        } else {
            mzd_set_ui(result, 1);
            mzd_solve_left(copy, result, 0, 0);
        }
        double taken = now() - start;
        if (taken < least) least = taken;
        if (left == 1 && !rank_only) store(arguments[4], answer);
        mzd_free(copy);
        mzd_free(result);
    }
    printf("%.9f %d\n", least, rank);
    return 0;
}
