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
        "It counts groups, or their colours, not rounds."
        "Add one for each sweep of the board in which anything popped, however many groups that was."
        "연쇄가 아니라 터진 그룹이나 색의 수를 셉니다."
        "필드를 한 번 훑는 동안 몇 그룹이 터졌든 1만 더하세요."
    FallsAfterEachGroup "falls-after-each-group":
        "It lets puyos fall in the middle of a round, after each group or each line of the scan."
        "Pop every group on the board first, and only then let the puyos fall."
        "그룹 하나를 터뜨리거나 한 줄을 훑을 때마다, 연쇄 도중에 뿌요를 떨어뜨립니다."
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
        "It closes holes one by one from a list, at positions that earlier moves have made stale."
        "Erase all popped cells first, then rebuild each column from the floor."
        "목록의 빈칸을 하나씩 메워서, 앞선 이동으로 이미 어긋난 좌표를 씁니다."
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
        "It searches in only three directions, or two."
        "Step up, down, left and right: a group can bend back on itself."
        "세 방향 또는 두 방향으로만 탐색합니다."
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
        "It keeps some visited marks from round to round, so puyos that fall there are ignored."
        "Reset all visited marks at the start of each round."
        "일부 방문 표시가 다음 연쇄까지 남아서 그 자리에 떨어진 뿌요를 무시합니다."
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
        "Its answer is one too many, because it counts a sweep in which nothing pops."
        "Do not count the last sweep, in which nothing pops."
        "아무것도 터지지 않은 탐색까지 세어서 답이 1 큽니다."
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
    MissesLastRound "misses-last-round":
        "It leaves out the last round: always, or when nothing falls or is left after it."
        "Add one as soon as anything has popped, before you test whether to stop."
        "마지막 연쇄를 세지 않습니다. 항상 그렇거나, 떨어지거나 남는 뿌요가 없을 때 그렇습니다."
        "반복을 끝낼지 검사하기 전에, 무엇이든 터졌으면 먼저 1을 더하세요."
    TooFewRounds "too-few-rounds":
        "It stops after a fixed number of rounds."
        "A chain can have 18 rounds. Repeat until nothing pops."
        "정해진 횟수만큼만 연쇄를 진행합니다."
        "연쇄는 18번까지 이어집니다. 터지는 것이 없을 때까지 반복하세요."
    EndlessAfterPop "endless-after-pop":
        "It never ends once something has popped. A flag that is never reset does this; so does a group that is never erased, or a fall that never ends."
        "Clear the flag that says that something popped at the start of every round, and check that erasing and falling finish."
        "무언가 터지고 나면 끝나지 않습니다. 플래그를 초기화하지 않거나, 그룹을 지우지 않거나, 낙하가 끝나지 않으면 이렇게 됩니다."
        "터졌음을 나타내는 플래그를 연쇄마다 초기화하고, 지우기와 낙하가 제대로 끝나는지 확인하세요."
    EndlessSearch "endless-search":
        "It never ends when two puyos of one colour touch, as when the search does not mark the cells that it visits."
        "Mark each cell as soon as you reach it, and never step to a marked one."
        "같은 색 뿌요 둘이 닿아 있으면 끝나지 않습니다. 탐색이 방문 표시를 하지 않으면 이렇게 됩니다."
        "칸에 도달하면 바로 방문 표시를 하고, 표시된 칸으로는 가지 마세요."
    OverwritesFlag "overwrites-flag":
        "Each search overwrites the flag that says that something popped, so only the last group counts."
        "Clear the flag once for each round, and let a search only set it: flag |= popped, not flag = popped."
        "터졌음을 나타내는 플래그를 탐색마다 덮어써서 마지막 그룹만 반영됩니다."
        "플래그는 연쇄마다 한 번만 초기화하고, flag = popped 대신 flag |= popped처럼 켜기만 하세요."
    LeavesOutStart "leaves-out-start-cell":
        "It leaves the search's first cell out of the group, so that cell is never erased."
        "Put the first cell in the group's list, and count it, before the search begins."
        "탐색의 시작 칸을 그룹에 넣지 않아서 그 칸이 지워지지 않습니다."
        "탐색을 시작하기 전에 시작 칸도 목록에 넣고 개수에 포함하세요."
    MarksOtherColors "marks-other-colors":
        "Its search marks neighbours of other colours as visited, so their own groups are missed."
        "Compare the colour first, and mark only the cells that join the group."
        "다른 색인 이웃 칸에도 방문 표시를 해서 그 칸의 그룹을 놓칩니다."
        "색을 먼저 비교하고, 그룹에 속하는 칸에만 방문 표시를 하세요."
    ErasesWholeColor "erases-whole-color":
        "When a group pops, it erases every puyo of that colour."
        "Erase only the cells that the search visited."
        "그룹이 터질 때 같은 색 뿌요를 필드에서 모두 지웁니다."
        "탐색에서 방문한 칸만 지우세요."
    StopsAtEmptyCell "stops-at-empty-cell":
        "It stops scanning a column at an empty cell, even one that has just popped, and misses the groups above."
        "Skip an empty cell with continue, not break."
        "방금 터진 칸이라도 빈칸을 만나면 그 열의 훑기를 멈춰서 위쪽 그룹을 놓칩니다."
        "빈칸에서는 break 대신 continue로 넘어가세요."
    LeavesGaps "leaves-gaps":
        "Its fall pulls a column down once at each hole, and passes the next hole if that has just been pulled there."
        "Rebuild each column from the floor, or repeat the pass until nothing moves."
        "빈칸마다 열을 한 번씩만 끌어내려서, 방금 끌어내린 빈칸을 지나칩니다."
        "각 열을 바닥부터 다시 쌓거나, 움직이는 뿌요가 없을 때까지 반복하세요."
    CopiesWhileFalling "copies-while-falling":
        "Its fall copies puyos down, and does not erase them where they were."
        "Empty the cell that a puyo leaves, or empty the rest of the column after rebuilding it."
        "뿌요를 아래로 복사만 하고 원래 자리에서 지우지 않습니다."
        "뿌요가 떠난 칸을 비우거나, 열을 다시 쌓은 뒤 남은 칸을 모두 비우세요."
    PoppedCellStays "popped-cell-stays-on-top":
        "It never clears a popped cell in the top row, so four of them there pop for ever."
        "Let the loop that removes popped cells cover row 0 too."
        "맨 윗줄에서 터진 칸을 치우지 않아서, 그런 칸이 4개 이어지면 끝없이 터집니다."
        "터진 칸을 치우는 반복문이 0번 줄까지 돌게 하세요."
    TooLittleRoom "too-little-room":
        "It crashes whenever a board goes beyond a fixed limit, as when an array is too small."
        "Make room for the most that a board can need: 72 puyos, 72 groups and 18 rounds."
        "필드가 일정한 한도를 넘으면 항상 비정상 종료합니다. 배열이 너무 작으면 이렇게 됩니다."
        "뿌요 72개, 그룹 72개, 연쇄 18번까지 담을 수 있게 크기를 잡으세요."
    MishandlesTopRow "mishandles-top-row":
        "It goes wrong on some boards where a column reaches the top row."
        "Check that row 0 is read, searched, erased and moved like any other, and emptied when its puyo falls."
        "맨 윗줄까지 찬 열이 있을 때 틀립니다."
        "0번 줄도 다른 줄처럼 읽고, 탐색하고, 지우고, 내리는지, 내린 뒤에 비우는지 확인하세요."
    MishandlesTwoGaps "mishandles-two-gaps":
        "It fails only on boards where a pop leaves two gaps in one column."
        "Rebuild each column from the floor, so that each puyo falls by the number of holes beneath it."
        "한 열에 틈이 두 군데 생기는 필드에서만 틀립니다."
        "각 열을 바닥부터 다시 쌓아서, 뿌요마다 자기 아래의 빈칸 수만큼 내려가게 하세요."
    MishandlesSeveralGroups "mishandles-several-groups":
        "It fails only on boards where several groups pop in one round."
        "Look for a variable that the second group overwrites or inherits. Erase all groups, let the puyos fall once, and add one."
        "한 연쇄에 여러 그룹이 함께 터질 때만 틀립니다."
        "두 번째 그룹이 덮어쓰거나 물려받는 변수를 찾아보세요. 모든 그룹을 지운 뒤 한 번만 떨어뜨리고 1을 더해야 합니다."
    MishandlesLargeGroups "mishandles-large-groups":
        "It fails only on boards where a group of five or more pops."
        "Check that the search reaches every cell of a large group, that all of them are erased, and that the fall does not depend on their order."
        "5개 이상인 그룹이 터질 때만 틀립니다."
        "큰 그룹의 모든 칸을 탐색하고 지우는지, 낙하가 칸을 찾은 순서에 좌우되지 않는지 확인하세요."
}
