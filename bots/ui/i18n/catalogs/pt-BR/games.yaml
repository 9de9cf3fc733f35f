# Translated by a language model from en/games.yaml, which documents the entries.

game.classic.rule: Três em linha vencem.
game.classic.rules: Cada pessoa marca uma casa livre na sua vez, e X começa. Três marcas suas em linha, coluna ou diagonal vencem. Tabuleiro cheio sem isso é empate.

game.misere.rule: Três em linha perdem.
game.misere.rules: >-
  Cada pessoa marca uma casa livre na sua vez. Perde quem completa uma linha, coluna ou diagonal com as próprias
  marcas. Tabuleiro cheio sem isso é empate.

game.wild.rule: Jogue X ou O; vence quem fecha uma linha.
game.wild.rules: >-
  Em cada vez você joga um X ou um O, como quiser. Vence quem completa três iguais em linha, não importa quem
  pôs os outros. Para trocar de peça, toque em X ou O sob o tabuleiro, ou na jogada ▶.
game.wild.piece.0: "{piece}: qualquer um pode jogar, e vence ao fechar a linha."

game.vanishing.rule: Três em linha vencem, mas só ficam três marcas suas.
game.vanishing.rules: >-
  Marque uma casa livre. Se for sua quarta marca, a mais antiga some, e só então três em linha vencem. A próxima
  a sumir aparece apagada ou entre parênteses. A mesma posição três vezes é empate.

game.morris.rule: Ponha três peças e deslize até alinhar.
game.morris.rules: >-
  Cada lado põe três peças; X não pode abrir no centro. Depois, toque numa peça e deslize um passo por linha,
  coluna ou diagonal até uma casa livre. Três em linha vencem. Sem jogada, você perde. A mesma posição três
  vezes é empate.
game.morris.piece.0: "{piece}: postas as três, desliza um passo por uma linha até uma casa livre."

game.stacks.rule: Maiores cobrem menores; três no topo em linha vencem.
game.stacks.rules: >-
  Você tem duas peças pequenas (₁), duas médias (₂) e duas grandes (₃). Ponha uma, ou mova uma sua do topo, para
  uma casa vazia ou sobre uma peça menor. Três no topo em linha vencem, mas se a jogada deixar uma linha rival,
  você perde. A mesma posição três vezes é empate.
game.stacks.piece.1: "{piece} pequena: só vai em casa vazia."
game.stacks.piece.2: "{piece} média: também cobre uma pequena."
game.stacks.piece.3: "{piece} grande: cobre as outras, e nada a cobre."

game.siege.rule: Ponha três peças e alinhe entre casas especiais.
game.siege.rules: >-
  Cada lado põe três peças e depois move uma para qualquer das 8 vizinhas. Três em linha vencem. Casa exclusiva
  (listras, ou x e o) só aceita o seu lado; trancada (grade, #), ninguém; na grudenta (pontos, ∴) a peça não sai
  mais. Sem jogada, você perde. A mesma posição três vezes é empate.
game.siege.piece.0: "{piece}: postas as três, anda para qualquer vizinha livre, exceto de uma casa grudenta."

game.phantom.rule: Três em linha vencem, mas você só vê suas marcas.
game.phantom.rules: >-
  Todas as casas ficam ocultas (névoa, ░). Se você aceitar uma já ocupada, ela é revelada e você escolhe outra
  no mesmo relógio, então não deixe para o fim. Três em linha vencem. Em grupo, toque em Meu tabuleiro para uma
  visão só sua; no fim, todos veem o tabuleiro.

game.trio.rule: Para três; quatro em linha vencem.
game.trio.rules: >-
  X, O e △ se revezam num tabuleiro 6×6, e quatro em linha vencem. Quem sai ou fica sem tempo perde; suas marcas
  ficam e os outros continuam. Quem desafia pode dar qualquer lugar livre à CPU.

game.gomoku.rule: Cinco ou mais em linha vencem, em 15×15.
game.gomoku.rules: >-
  Joga-se por vez num tabuleiro 15×15. Cinco ou mais em linha, na horizontal, vertical ou diagonal, vencem.
  Escolha uma zona e depois uma casa; Voltar retorna às zonas.

game.pairs.rule: Duas marcas por vez; seis ou mais em linha vencem.
game.pairs.rules: >-
  Num tabuleiro 12×12, a primeira vez põe uma marca e as seguintes, duas. Seis ou mais em linha vencem. Escolha
  uma zona e depois uma casa. O ▶ mostra qual das duas jogadas você está escolhendo; toque na outra para
  mudá-la.

game.ultimate.rule: Nove tabuleiros pequenos; vença três em linha.
game.ultimate.rules: >-
  A casa que você marca manda seu oponente ao tabuleiro pequeno daquela posição. Três em linha vencem um
  tabuleiro pequeno. Um vencido ou cheio fecha, e quem cai nele escolhe livremente. Três tabuleiros em linha
  vencem; senão, é empate.

game.four.rule: As peças caem; quatro em linha vencem.
game.four.rules: >-
  Escolha uma das sete colunas e sua peça cai na casa livre mais baixa. Quatro em linha, na horizontal, vertical
  ou diagonal, vencem. Tabuleiro cheio é empate.
