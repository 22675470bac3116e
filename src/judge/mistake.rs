//! The mistakes that the judge can name, and what it says about each.

/// A language in which the judge explains itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// English.
    #[default]
    English,
    /// Korean.
    Korean,
}

impl Language {
    /// The one of two texts that is in this language.
    pub fn pick<T>(self, english: T, korean: T) -> T {
        match self {
            Language::English => english,
            Language::Korean => korean,
        }
    }
}

macro_rules! mistakes {
    ($($variant:ident $name:literal: $what:literal $fix:literal $korean_what:literal $korean_fix:literal)*) => {
        /// A way in which programs go wrong.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Mistake {
            $(#[doc = $what] $variant,)*
        }

        impl Mistake {
            /// A short name that never changes, such as `counts-groups`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Mistake::$variant => $name,)*
                }
            }

            /// What the program does, in a sentence.
            pub fn description(self, language: Language) -> &'static str {
                match self {
                    $(Mistake::$variant => language.pick($what, $korean_what),)*
                }
            }

            /// How to fix it.
            pub fn advice(self, language: Language) -> &'static str {
                match self {
                    $(Mistake::$variant => language.pick($fix, $korean_fix),)*
                }
            }
        }
    };
}

mistakes! {
    CountsGroups "counts-groups":
        "It counts groups, not rounds."
        "Add one for each sweep of the board in which anything popped, however many groups that was."
        "연쇄가 아니라 터진 그룹의 수를 셉니다."
        "필드를 한 번 훑는 동안 몇 그룹이 터졌든 1만 더하세요."
    FallsAfterEachGroup "falls-after-each-group":
        "It lets puyos fall after each group, in the middle of a round."
        "Pop every group on the board first, and only then let the puyos fall."
        "그룹 하나를 터뜨릴 때마다, 연쇄 도중에 뿌요를 떨어뜨립니다."
        "필드의 모든 그룹을 먼저 터뜨린 뒤에 한 번만 떨어뜨리세요."
    FallsOneCell "falls-one-cell":
        "It makes one pass of one-cell falls, which leaves puyos hanging."
        "Repeat the pass until nothing moves, or rebuild each column from the floor."
        "한 칸씩 내리는 과정을 한 번만 해서 뿌요가 공중에 남습니다."
        "움직이는 뿌요가 없을 때까지 반복하거나, 각 열을 바닥부터 다시 쌓으세요."
    OneGap "holes-as-one-gap":
        "It treats the holes in a column as one gap."
        "A puyo can be left between two holes: drop each puyo by the number of holes beneath it."
        "한 열의 빈칸들을 하나로 이어진 틈으로 취급합니다."
        "빈칸 사이에 뿌요가 남을 수 있습니다. 뿌요마다 자기 아래의 빈칸 수만큼 내리세요."
    StaleHoles "holes-in-found-order":
        "It closes holes in the order it found them, at positions that earlier moves have made stale."
        "Erase all popped cells first, then rebuild each column from the floor."
        "빈칸을 찾은 순서대로 메워서, 앞선 이동으로 이미 어긋난 좌표를 씁니다."
        "터진 칸을 모두 지운 다음 각 열을 바닥부터 다시 쌓으세요."
    Reorders "reorders-while-falling":
        "It does not keep a column's puyos in order as they fall."
        "Fill holes from the floor, each with the nearest puyo above it, and stop there with a break."
        "떨어지는 동안 한 열의 뿌요 순서가 유지되지 않습니다."
        "빈칸은 바닥부터 바로 위의 가장 가까운 뿌요로 채우고, 거기서 break로 탐색을 멈추세요."
    LeavesTopCell "leaves-top-cell":
        "It copies the top row's puyo down, but leaves it in the top row too."
        "After pulling a column down, empty its top cell."
        "맨 윗줄의 뿌요를 아래로 복사만 하고 원래 자리에서 지우지 않습니다."
        "열을 내린 뒤에는 맨 위 칸을 비우세요."
    WipesTopRow "wipes-top-row":
        "It loses the top row's puyos after a pop: it wipes them, or never lets them fall."
        "Let the top row fall like any other, and empty a top cell only once its puyo has moved down."
        "터진 뒤에 맨 윗줄의 뿌요를 잃습니다. 그냥 지우거나, 떨어뜨리지 않습니다."
        "맨 윗줄도 똑같이 떨어뜨리고, 맨 위 칸은 그 뿌요를 아래로 옮긴 뒤에만 비우세요."
    PathLength "path-length":
        "It measures the length of a path, not the size of a group, so it misses shapes such as a T."
        "Count every cell that the search visits, in one counter or list. Then no shape is special."
        "그룹의 크기가 아니라 경로의 길이를 재서 T자 같은 모양을 놓칩니다."
        "방문한 모든 칸을 하나의 카운터나 리스트로 세세요. 그러면 예외 처리가 필요 없습니다."
    PartialClear "clears-part-of-group":
        "It clears only part of a group."
        "Collect the whole group in a list, and erase it only when the search is over."
        "그룹의 일부만 지웁니다."
        "그룹 전체를 리스트에 모으고, 탐색이 끝난 뒤에 지우세요."
    ThreeDirections "three-directions":
        "It searches in only three directions."
        "Step up, down, left and right: a group can bend back on itself."
        "세 방향으로만 탐색합니다."
        "그룹은 되돌아 꺾일 수 있으니 상하좌우 네 방향을 모두 탐색하세요."
    NeverStartsInTopRow "never-starts-in-top-row":
        "It never starts a search in the top row."
        "Check the bounds of the scanning loop: it must cover all 12 rows."
        "맨 윗줄에서는 탐색을 시작하지 않습니다."
        "필드를 훑는 반복문이 12줄을 모두 도는지 확인하세요."
    StopsAtSparseRow "stops-at-sparse-row":
        "It stops scanning at a row that is empty, or nearly so."
        "Scan every row: there can be a group in a lone tower, or above a row that has just popped."
        "비었거나 거의 빈 줄을 만나면 훑기를 멈춥니다."
        "홀로 선 기둥이나 방금 터진 줄 위에도 그룹이 있을 수 있으니 모든 줄을 훑으세요."
    LosesPlace "loses-scan-position":
        "It loses its place in the scan, so some groups are passed over or wait for the next round."
        "Give the erasing loop and the search their own variables, and never break out of the scan."
        "훑던 위치를 잃어서 일부 그룹을 놓치거나 다음 연쇄로 미룹니다."
        "지우거나 탐색하는 반복문에서 바깥의 행·열 변수를 다시 쓰거나, break로 훑기를 끊지 마세요."
    OneRoundOnly "one-round-only":
        "It never gets past the first round. Visited marks kept between rounds do this; so does a missing fall or loop."
        "Reset the visited marks for each round, and check that puyos fall and the board is then searched again."
        "첫 연쇄에서 더 나아가지 못합니다. 방문 표시를 초기화하지 않거나, 낙하 또는 반복이 빠지면 이렇게 됩니다."
        "연쇄마다 방문 표시를 초기화하고, 뿌요를 떨어뜨린 뒤 다시 탐색하는지 확인하세요."
    KeepsMarks "keeps-visited-marks":
        "It keeps the visited marks of popped cells, so puyos that fall there are ignored."
        "Reset all visited marks at the start of each round."
        "터진 칸의 방문 표시가 남아서 그 자리에 떨어진 뿌요를 무시합니다."
        "연쇄를 시작할 때마다 방문 표시를 모두 초기화하세요."
    OneGroupPerRound "one-group-per-round":
        "It pops only one group, then lets puyos fall and counts a round."
        "Finish the sweep: all groups on the board pop together, as one round."
        "그룹 하나만 터뜨리고 바로 떨어뜨린 뒤 1연쇄로 셉니다."
        "끝까지 훑으세요. 필드의 모든 그룹은 동시에 터지고, 그것이 1연쇄입니다."
    PopsThree "pops-three":
        "It pops groups of three."
        "A group pops from four: check the comparison, and that no cell is counted twice."
        "3개짜리 그룹도 터뜨립니다."
        "4개부터 터집니다. 비교 조건과, 같은 칸을 두 번 세지 않는지 확인하세요."
    NeedsFive "needs-five":
        "It does not pop groups of four."
        "A group pops from four: check the comparison, and that the first cell is counted."
        "4개짜리 그룹을 터뜨리지 않습니다."
        "4개부터 터집니다. 비교 조건과, 시작 칸도 세는지 확인하세요."
    ExactlyFour "exactly-four":
        "It pops only groups of exactly four."
        "Compare the size with >= 4."
        "정확히 4개인 그룹만 터뜨립니다."
        "크기를 >= 4로 비교하세요."
    Diagonals "joins-diagonals":
        "It joins puyos that touch only at a corner."
        "Step up, down, left and right only."
        "대각선으로만 닿은 뿌요도 연결합니다."
        "상하좌우로만 탐색하세요."
    IgnoresColor "ignores-a-color":
        "It never pops one of the colours."
        "Handle all five letters: R, G, B, P and Y."
        "한 가지 색을 전혀 터뜨리지 않습니다."
        "R, G, B, P, Y 다섯 글자를 모두 처리하세요."
    MissesEdge "misses-an-edge":
        "Its search misses a row or column at the edge of the board."
        "Check each bound: rows run from 0 to 11, and columns from 0 to 5."
        "탐색이 필드 가장자리의 한 줄을 놓칩니다."
        "범위 조건을 확인하세요. 행은 0부터 11, 열은 0부터 5까지입니다."
    EdgeNeverFalls "edge-never-falls":
        "Its falling step misses a row or column at the edge of the board."
        "Check the bounds of the falling loops: they must cover all 12 rows and 6 columns."
        "떨어뜨리는 과정이 필드 가장자리의 한 줄을 놓칩니다."
        "떨어뜨리는 반복문이 12행 6열을 모두 도는지 확인하세요."
    OneTooMany "one-too-many":
        "Its answer is always one too many."
        "Do not count the last sweep, in which nothing pops."
        "답이 항상 1 큽니다."
        "아무것도 터지지 않은 마지막 탐색은 세지 마세요."
    DebugOutput "debug-output":
        "Its output is not one number: it prints something else too, such as debugging output."
        "Print the number alone. Debugging output can go to standard error, which is ignored."
        "출력이 숫자 하나가 아닙니다. 디버깅 출력 같은 다른 내용도 출력합니다."
        "숫자 하나만 출력하세요. 디버깅 출력은 채점하지 않는 표준 에러로 보내면 됩니다."
    SameOutput "same-output":
        "It prints the same for every board."
        "Check that it reads the 12 lines from standard input, and prints the count that it works out."
        "어떤 필드를 주어도 출력이 같습니다."
        "표준 입력에서 12줄을 읽는지, 계산한 연쇄 수를 출력하는지 확인하세요."
    FallsTooShort "falls-too-short":
        "It lets puyos fall only so far, and the longest falls are left unfinished."
        "A puyo can fall 11 cells. Repeat until nothing moves, or rebuild each column."
        "뿌요를 정해진 칸 수까지만 떨어뜨려서, 긴 낙하가 중간에 멈춥니다."
        "뿌요는 11칸까지 떨어집니다. 움직임이 없을 때까지 반복하거나 각 열을 다시 쌓으세요."
    JoinsOppositeEdges "joins-opposite-edges":
        "Its search steps off one edge of the board and comes back at the opposite edge."
        "Check both bounds of the row and the column. In Python, index -1 is the last one."
        "탐색이 필드의 가장자리를 넘어 반대쪽 가장자리로 이어집니다."
        "행과 열의 양쪽 범위를 모두 검사하세요. 파이썬에서 인덱스 -1은 마지막 원소입니다."
    SharedRows "shared-rows":
        "All rows of its visited marks are one and the same list."
        "Make each row anew: [[0] * 6 for _ in range(12)], not [[0] * 6] * 12 or fill([])."
        "방문 배열의 모든 행이 같은 리스트 하나를 가리킵니다."
        "[[0] * 6] * 12나 fill([]) 대신 [[0] * 6 for _ in range(12)]처럼 행마다 새로 만드세요."
    KeepsGroupList "keeps-group-list":
        "It carries a group's list of cells, or its size, over into the next search."
        "Empty the list and reset the size before every search, whether or not the last one popped."
        "그룹의 칸 목록이나 크기가 다음 탐색까지 남습니다."
        "직전 그룹이 터졌든 아니든, 탐색을 시작할 때마다 목록과 크기를 초기화하세요."
    PopsEverything "pops-everything":
        "It pops every puyo, even a lone one. A missing test of size or colour does this; so does a board whose rows are all one shared list."
        "Pop only four or more of one colour, and make each row anew: not [[0] * 6] * 12."
        "혼자 있는 뿌요까지 모두 터뜨립니다. 크기나 색 비교가 빠지거나, 필드의 모든 행이 같은 리스트이면 이렇게 됩니다."
        "같은 색이 4개 이상일 때만 터뜨리고, [[0] * 6] * 12 대신 행마다 새로 만드세요."
}
