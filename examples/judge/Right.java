// A search with a stack; puyos sink one cell at a time until none moves.
import java.io.*;
import java.util.*;

public class Right {
    static final int[][] STEPS = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    static final char[][] field = new char[12][];

    static boolean popFrom(int row, int column, boolean[][] seen) {
        List<int[]> group = new ArrayList<>();
        Deque<int[]> stack = new ArrayDeque<>();
        stack.push(new int[] {row, column});
        seen[row][column] = true;
        while (!stack.isEmpty()) {
            int[] cell = stack.pop();
            group.add(cell);
            for (int[] step : STEPS) {
                int r = cell[0] + step[0], c = cell[1] + step[1];
                if (r < 0 || r >= 12 || c < 0 || c >= 6) continue;
                if (seen[r][c] || field[r][c] != field[row][column]) continue;
                seen[r][c] = true;
                stack.push(new int[] {r, c});
            }
        }
        if (group.size() < 4) return false;
        for (int[] cell : group) field[cell[0]][cell[1]] = '.';
        return true;
    }

    static boolean sink() {
        boolean moved = false;
        for (int r = 11; r > 0; r--) {
            for (int c = 0; c < 6; c++) {
                if (field[r][c] != '.' || field[r - 1][c] == '.') continue;
                field[r][c] = field[r - 1][c];
                field[r - 1][c] = '.';
                moved = true;
            }
        }
        return moved;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        for (int r = 0; r < 12; r++) field[r] = input.readLine().toCharArray();
        int rounds = 0;
        while (true) {
            boolean[][] seen = new boolean[12][6];
            boolean popped = false;
            for (int r = 0; r < 12; r++) {
                for (int c = 0; c < 6; c++) {
                    if (field[r][c] != '.' && !seen[r][c]) popped |= popFrom(r, c, seen);
                }
            }
            if (!popped) break;
            while (sink()) {}
            rounds++;
        }
        System.out.println(rounds);
    }
}
