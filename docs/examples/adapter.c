/* Speaks hbx's engine protocol, which ../engines.md describes, for an engine in C or C++.
 *
 *   cc adapter.c -o adapter && hbx score testcart --subject exec:./adapter
 *
 * Put your own player behind `start` and `step`. This one only walks, and stops at walls.
 */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { most_rows = 64, longest_line = 1024 };

static struct {
  int tile, origin_x, origin_y, rows;
  char cells[most_rows][longest_line];
} stage;

static struct {
  double x, y, vx;
} player;

/* Everything outside the stage is empty. */
static bool solid(double x, double y) {
  if (x < stage.origin_x || y < stage.origin_y) return false;
  const int column = (int)(x - stage.origin_x) / stage.tile;
  const int row = (int)(y - stage.origin_y) / stage.tile;
  return row < stage.rows && column < (int)strlen(stage.cells[row]) && stage.cells[row][column] == '#';
}

static void start(double x, double y) {
  player.x = x;
  player.y = y;
  player.vx = 0;
}

static void step(const char *buttons) {
  player.vx = (strchr(buttons, 'R') != NULL) - (strchr(buttons, 'L') != NULL);
  if (!solid(player.x + player.vx, player.y)) player.x += player.vx;
}

int main(void) {
  char line[longest_line];
  char word[longest_line];
  double x, y;
  printf("hbx-engine 1\ncolumns x y\nready\n");
  fflush(stdout);
  while (fgets(line, sizeof line, stdin)) {
    sscanf(line, "tile %d", &stage.tile);
    sscanf(line, "origin %d %d", &stage.origin_x, &stage.origin_y);
    if (sscanf(line, "case %s", word) == 1) stage.rows = 0;
    if (sscanf(line, "row %s", word) == 1 && stage.rows < most_rows) strcpy(stage.cells[stage.rows++], word);
    if (sscanf(line, "start %lf %lf", &x, &y) == 2) {
      start(x, y);
      printf("%.17g %.17g\n", player.x, player.y);
    } else if (sscanf(line, "input %s", word) == 1) {
      step(word);
      printf("%.17g %.17g\n", player.x, player.y);
    } else if (strcmp(line, "end\n") == 0) {
      printf("end\n");
      fflush(stdout);
    }
  }
  return 0;
}
