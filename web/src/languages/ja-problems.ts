// What the engine may say, by code.

import type { Problems } from "./en";

export const problems: Problems = {
  no_board: () =>
    "フィールドが見つかりません。. R G B P Y で書いた6文字の行か、URLを入力してください。",
  picture: () => "画像は読み込めません。文字で書くか、URLを入力してください。",
  document: () => "書式付きの文書は読み込めません。プレーンテキストで保存してください。",
  nothing_to_read: (size) => `${size} MiB 読んでもフィールドがありません。`,
  word_or_row: () =>
    "この行が単語かフィールドの行か分かりません。行なら大文字で書き、単語なら前に # を付けてください。",
  grouped_rows: () => "1つのリストに1行ずつ、上の行から書いてください。",
  match: () => "これは2人の対戦記録で、1つの局面ではありません。",
  several_boards: () => "フィールドが複数あります。1つだけにしてください。",
  line_too_long: () => "行が長すぎます。",
  unknown_cell: (sign) => `「${sign}」はマスではありません。空きは . 、色は R G B P Y で書きます。`,
  shared_line: () =>
    "1行にフィールドと別の文が混ざっています。行を分けるか、文の前に # を付けてください。",
  row_length: (found, wanted) => `この行は${found}マスです。${wanted}マスにしてください。`,
  side_by_side: () =>
    "フィールドが横に並んでいます。1つだけにするか、広いフィールドなら先に size: の行を書いてください。",
  row_count: (found, wanted) =>
    `${found}行ではフィールドになりません。フィールドは${wanted}行で、画面外の段を足せます。`,
  lone_row: (wanted) => `この行だけが離れています。フィールドは${wanted}行です。`,
  rows_left_over: (found, extra) =>
    `${found}行のうち最後の${extra}行が余ります。フィールドを1つだけ入力してください。`,
  split_rows: () => "フィールドが途中で切れています。間の行を消してください。",
  between_rows: () => "フィールドの途中に、関係のない行があります。",
  missing_key: (key) => `この内容は ${key}: で始まる1行に書いてください。`,
  misspelt_key: (found, wanted) => `${found} ではなく ${wanted}: と書いてください。`,
  wrapped_key: (key) => `上の ${key}: の行の続きのようです。1行につなげてください。`,
  stray_key: () => "この行は、空行を入れずにフィールドのすぐ下に書いてください。",
  repeated_key: (key) => `${key}: の行がすでにあります。`,
  late_size: () => "size: の行はフィールドより前に書きます。",
  bad_size: () => "サイズは 6x12 のように書きます。最大は32列、128段です。",
  bad_pair: () => "ツモは RB GY のように、R G B Y P から2文字ずつ書きます。",
  bad_move: () =>
    "手は 3U のように、列（1〜6）と向き（U R D L）で書きます。1L と 6R はありません。",
  bad_goal: () => "クリア条件は chain 3、chain 5+、clear all、clear red のように英語で書きます。",
  bad_drops: () => "おじゃまぷよの落下は 0 1 0 0 0 1 after 2 のように書き、; で区切ります。",
  extra_moves: (moves, pairs) => `手数（${moves}）がツモの数（${pairs}）より多くなっています。`,
  late_drop: (pairs) => `ツモは${pairs}手しかないのに、その先に落下があります。`,
  bad_position: () => "ツモは 6x12 のフィールドでのみ、1,000手まで使えます。",
  bad_json: () => "JSON の形式が正しくありません。",
  json_key: (found, wanted) =>
    `JSON に ${found} というキーはありません。${wanted} ではありませんか？`,
  json_too_long: () => "JSON が長すぎます。",
  skipped: (text) => `フィールドではない行を読み飛ばしました: ${text}`,
  floating: (_cell, column, row) =>
    `${column}列目${row}段目のぷよが浮いています。何かが消えるまで落ちません。`,
  wrapped_link: () => "上のURLの続きのようです。1行につなげてください。",
  link_unknown_site: (site) => `${site} のURLは読み込めません。フィールドを文字で書いてください。`,
  link_shortened: () => "短縮URLです。ブラウザで開いてから、完全なURLを貼り付けてください。",
  link_database_row: () =>
    "このURLのフィールドは Puyo Nexus のサーバーにしかありません。chain= を含むURLを使ってください。",
  link_no_board: () => "このURLにはフィールドがありません。サイトの共有用URLをコピーしてください。",
  link_several: () => "1行にURLが複数あります。1つだけにしてください。",
  link_split: (text) => `URLの後ろに「${text}」があります。つなげるか、消してください。`,
  link_cell: (sign) => `URLに使えない文字があります: ${sign}`,
  link_too_many_cells: () => "URLのマスの数がフィールドより多くなっています。",
  link_cut_short: () => "URLが途中で切れています。最後までコピーしてください。",
  link_step: (step) => `URLの${step}手目を読み込めません。最後までコピーしたか確認してください。`,
  link_goal: () => "URLのクリア条件を読み込めません。最後までコピーしたか確認してください。",
  link_left_over: (text) => `URLの最後に不明な部分があります: ${text}`,
  link_fever_piece: (step) =>
    `${step}手目はフィーバーの大きなツモです。2個組にのみ対応しています。`,
  link_hard_drop: (step) =>
    `${step}手目で固ぷよが落ちます。おじゃまぷよの落下にのみ対応しています。`,
  link_spinning_rule: () => "だいかいてんルールのURLです。通ルールにのみ対応しています。",
  link_water_rule: () => "すいちゅうルールのURLです。通ルールにのみ対応しています。",
  link_old_pon2: () => "古い形式の pon2 のURLです。フィールドを文字で書いてください。",
  link_address: () => "このURLは壊れています。最後までコピーしたか確認してください。",
  link_queue_too_long: () => "URLのツモが1,000手を超えています。",
  unknown_scoring: (name) => `${name} という得点計算は、このページにはありません。`,
  site_size: () => "このサイトのURLには、このサイズのフィールドを含められません。",
  site_cell: () => "このサイトのURLに含められない種類のぷよがあります。",
  would_not_fit: (column, row) =>
    `${column}列目${row}段目のぷよが収まりません。先に消してください。`,
  not_standard: () => "ツモと探索は 6x12 のフィールドでのみ使えます。",
  queue_too_long: () => "ツモは1,000手までです。",
  bad_opening: () =>
    "ツモは RB GR のように色で、または AB AC のようにパターンで2文字ずつ書きます。",
  no_queue: () => "そのように始まるツモはありません。",
  opening_four_colors: () => "どのツモも、最初の2手は3色までです。",
  opening_five_colors: () => "どのツモも、5色のうち4色しか出ません。",
  move_blocked: (move) => `${move}手目は、埋まった列にさえぎられて置けません。`,
  move_too_late: (move) => `3列目が埋まり、${move}手目の前にゲームが終わります。`,
  dead: () => "3列目が埋まっているため、もう置けません。",
  no_goal: () => "クリア条件がありません。chain 3 のように入力してください。",
  no_pairs: () => "ツモがありません。RB GY のように入力してください。",
  impossible_goal: () => "このクリア条件は達成できません。",
  too_few_puyos: () => "この手数では、クリア条件に必要なぷよが足りません。",
  already_pops: () => "すでに消える盤面です。先に発火点のぷよを消してください。",
  gave_up: () => "その連鎖は見つかりませんでした。連鎖数を減らすか、シードを変えてください。",
  bot_board: () => "ボットは、色ぷよ・おじゃまぷよ・固ぷよだけの盤面に対応しています。",
  bad_match: () =>
    "対戦の記録を読み込めません。URLやファイルが途中で切れたか、書き換えられた可能性があります。",
  fault: () => "ページで問題が起きました。再読み込みしてもフィールドは残ります。",
};
