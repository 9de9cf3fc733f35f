# Translated by a language model from en/games.yaml, which documents the entries.

game.classic.rule: Tres en línea ganan.
game.classic.rules: >-
  Por turnos, cada cual marca una casilla libre, y empieza X. Ganas con tres de tus marcas en fila, columna o
  diagonal. Si el tablero se llena sin línea, es empate.

game.misere.rule: Tres en línea pierden.
game.misere.rules: >-
  Por turnos, cada cual marca una casilla libre. Pierde quien completa una fila, columna o diagonal con sus
  marcas. Si el tablero se llena sin línea, es empate.

game.wild.rule: Pon X u O; gana quien completa una línea.
game.wild.rules: >-
  En cada turno pones una X o una O, como prefieras. Gana quien completa tres iguales en línea, sin importar
  quién puso las otras. Para cambiar de ficha, pulsa X u O bajo el tablero, o la jugada ▶.
game.wild.piece.0: "{piece}: cualquiera puede ponerla, y gana si completa su línea."

game.vanishing.rule: Tres en línea ganan, pero solo conservas tres marcas.
game.vanishing.rules: >-
  Marca una casilla libre. Si es tu cuarta marca, la más antigua desaparece, y solo entonces ganan tres en
  línea. La próxima en irse se ve tenue o entre paréntesis. Si una posición se da tres veces, es empate.

game.morris.rule: Pon tres fichas y deslízalas hasta alinearlas.
game.morris.rules: >-
  Cada cual pone tres fichas; X no puede abrir en el centro. Después, pulsa una ficha y deslízala un paso por
  fila, columna o diagonal a una casilla libre. Tres en línea ganan. Sin jugada, pierdes. Si una posición se da
  tres veces, es empate.
game.morris.piece.0: "{piece}: puestas las tres, se desliza un paso por una línea a una casilla libre."

game.stacks.rule: Las grandes tapan a las pequeñas; ganan tres visibles en línea.
game.stacks.rules: >-
  Tienes dos fichas pequeñas (₁), dos medianas (₂) y dos grandes (₃). Pon una, o mueve una tuya visible, a una
  casilla vacía o sobre una ficha menor. Ganan tres visibles en línea, pero si tu jugada deja una línea rival,
  pierdes. Si una posición se da tres veces, es empate.
game.stacks.piece.1: "{piece} pequeña: solo va en casillas vacías."
game.stacks.piece.2: "{piece} mediana: también tapa a una pequeña."
game.stacks.piece.3: "{piece} grande: tapa a las demás, y nada la tapa."

game.siege.rule: Pon tres fichas y alinéalas entre casillas especiales.
game.siege.rules: >-
  Cada cual pone tres fichas y luego mueve una a cualquiera de sus 8 vecinas. Tres en línea ganan. Una casilla
  exclusiva (rayas, o x y o) solo admite a su bando; una cerrada (rejilla, #), a nadie; en una pegajosa (puntos,
  ∴) la ficha ya no se mueve. Sin jugada, pierdes. Si una posición se da tres veces, es empate.
game.siege.piece.0: "{piece}: puestas las tres, pasa a cualquier vecina libre, salvo desde una casilla pegajosa."

game.phantom.rule: Tres en línea ganan, pero solo ves tus marcas.
game.phantom.rules: >-
  Todas las casillas están ocultas (niebla, ░). Si aceptas una que tiene tu rival, se te revela y eliges otra
  con el mismo reloj, así que no apures. Tres en línea ganan. En un grupo, pulsa Mi tablero para una vista
  privada; al final todo el mundo ve el tablero.

game.trio.rule: Para tres; cuatro en línea ganan.
game.trio.rules: >-
  X, O y △ se turnan en un tablero de 6×6, y ganan cuatro en línea. Quien se va o agota su tiempo pierde; sus
  marcas se quedan y el resto sigue. Quien reta puede dar cualquier puesto libre a la CPU.

game.gomoku.rule: Cinco o más en línea ganan, en 15×15.
game.gomoku.rules: >-
  Se juega por turnos en un tablero de 15×15. Ganan cinco o más en línea horizontal, vertical o diagonal. Elige
  una zona y luego una casilla; Atrás vuelve a las zonas.

game.pairs.rule: Dos marcas por turno; seis o más en línea ganan.
game.pairs.rules: >-
  En un tablero de 12×12, el primer turno pone una marca y los demás, dos. Ganan seis o más en línea. Elige una
  zona y luego una casilla. El ▶ indica cuál de tus dos jugadas eliges; pulsa la otra para cambiarla.

game.ultimate.rule: Nueve tableros pequeños; gana tres en línea.
game.ultimate.rules: >-
  La casilla que marcas envía a tu rival al tablero pequeño de esa posición. Tres en línea ganan un tablero
  pequeño. Uno ganado o lleno se cierra, y si te envían allí eliges libremente. Ganan tres tableros en línea; si
  no, es empate.

game.four.rule: Las fichas caen; cuatro en línea ganan.
game.four.rules: >-
  Elige una de las siete columnas y tu ficha cae a la casilla libre más baja. Ganan cuatro en línea horizontal,
  vertical o diagonal. Un tablero lleno es empate.
