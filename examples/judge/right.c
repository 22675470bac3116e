/* Recursive search; each column is rebuilt from the floor. */
#include <stdio.h>
#include <string.h>

static char field[12][8], seen[12][6];
static int rows[72], columns[72], size;

static void collect(int r, int c, char color) {
    if (r < 0 || r >= 12 || c < 0 || c >= 6 || seen[r][c] || field[r][c] != color) return;
    seen[r][c] = 1;
    rows[size] = r;
    columns[size++] = c;
    collect(r - 1, c, color);
    collect(r + 1, c, color);
    collect(r, c - 1, color);
    collect(r, c + 1, color);
}

static int pop(void) {
    int popped = 0;
    memset(seen, 0, sizeof seen);
    for (int r = 0; r < 12; r++) {
        for (int c = 0; c < 6; c++) {
            if (field[r][c] == '.') continue;
            size = 0;
            collect(r, c, field[r][c]);
            if (size < 4) continue;
            for (int i = 0; i < size; i++) field[rows[i]][columns[i]] = '.';
            popped = 1;
        }
    }
    return popped;
}

static void fall(void) {
    for (int c = 0; c < 6; c++) {
        int to = 11;
        for (int r = 11; r >= 0; r--) {
            if (field[r][c] != '.') field[to--][c] = field[r][c];
        }
        while (to >= 0) field[to--][c] = '.';
    }
}

int main(void) {
    int rounds = 0;
    for (int r = 0; r < 12; r++) {
        if (scanf("%6s", field[r]) != 1) return 1;
    }
    while (pop()) {
        fall();
        rounds++;
    }
    printf("%d", rounds);
    return 0;
}
