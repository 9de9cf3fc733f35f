# Each game has a name (in startup.yaml), a one-line rule and its full rules. A game with reserves
# also has a tip for each piece size; size 0 is a piece without a size.
game.classic.rule: Three in a row wins.
game.classic.rules: >-
  Two players take turns to mark a free cell, and X starts. Three of your marks in a row,
  a column or a diagonal win. A full board with no such line is a draw.

game.misere.rule: Three in a row loses.
game.misere.rules: >-
  Two players take turns to mark a free cell. Whoever completes a row, a column or a diagonal of
  their own marks loses. A full board with no such line is a draw.

game.wild.rule: Place X or O; complete any line to win.
game.wild.rules: >-
  Each turn you place an X or an O, as you like. Whoever completes three alike in a row wins, no
  matter who placed the others. Press X or O below the board, or the ▶ move, to change your piece.
game.wild.piece.0: "{piece}: either player may place it, and wins by completing its line."

game.vanishing.rule: Three in a row wins, but you keep only three marks.
game.vanishing.rules: >-
  Mark a free cell. If that is your fourth mark, your oldest vanishes, and only then do three in a
  row win. The mark that goes next is shown faded, or in brackets. A position's third appearance
  is a draw.

game.morris.rule: Place three pieces, then slide them into a row.
game.morris.rules: >-
  Place three pieces each; X may not open in the centre. After that, press a piece and slide it
  one step along a row, a column or a diagonal to a free cell. Three in a row wins. With no move
  you lose, and a position's third appearance is a draw.
game.morris.piece.0: "{piece}: once all three are placed, it slides one step along a line to a free cell."

game.stacks.rule: Bigger pieces cover smaller; three tops in a row win.
game.stacks.rules: >-
  You have two small (₁), two medium (₂) and two large (₃) pieces. Place one, or move one of yours
  that is on top, to a cell that is empty or has a smaller piece on top. Three top pieces in a row
  win, but if your move leaves your opponent a line, they win. A position's third appearance is a
  draw.
game.stacks.piece.1: "{piece} small: goes only on an empty cell."
game.stacks.piece.2: "{piece} medium: also covers a small piece."
game.stacks.piece.3: "{piece} large: covers small or medium, and is never covered."

game.siege.rule: Place three pieces, then step them into a row past special cells.
game.siege.rules: >-
  Place three pieces each, then step one to any of its 8 neighbours. Three in a row wins. An
  exclusive cell (stripes, or x and o) takes only its owner's pieces; a locked one (a grid, #) takes
  none; a piece on a sticky one (dots, ∴) never moves again. With no move you lose, and a position's
  third appearance is a draw.
game.siege.piece.0: "{piece}: once all three are placed, it steps to any free neighbour, unless it is on a sticky cell."

game.phantom.rule: Three in a row wins, but you see only your own marks.
game.phantom.rules: >-
  Every cell is cloaked (a haze, ░). If you accept a cell that your opponent holds, it is revealed
  to you and you choose again on the same clock, so leaving it to the last second can lose. Three
  in a row wins. In a group, press My board for a view that only you can see; everyone sees the
  board at the end.

game.trio.rule: Three players; four in a row wins.
game.trio.rules: >-
  X, O and △ take turns on a 6×6 board, and four in a row wins. One who leaves or runs out of time
  loses; their marks stay, and the others play on. The challenger can give any free seat to the CPU.

game.gomoku.rule: Five or more in a row wins, on 15×15.
game.gomoku.rules: >-
  Two players take turns on a 15×15 board. Five or more in a row, across, down or diagonally, wins.
  Pick a zone, then a cell in it; Back returns to the zones.

game.pairs.rule: Two marks a turn; six or more in a row wins.
game.pairs.rules: >-
  On a 12×12 board, the first turn places one mark and every later turn two. Six or more in a row
  wins. Pick a zone, then a cell. The ▶ shows which of your two moves you are choosing; press the
  other to change that one.

game.ultimate.rule: Nine small boards; win three in a row.
game.ultimate.rules: >-
  The cell that you mark sends your opponent to the small board in that place. Three in a row wins
  a small board. A won or full board is closed, and being sent there gives a free choice. Three won
  boards in a row win; otherwise it is a draw.

game.four.rule: Pieces drop; four in a row wins.
game.four.rules: >-
  Pick one of seven columns, and your piece drops to its lowest free cell. Four in a row, across,
  down or diagonally, wins. A full board is a draw.
