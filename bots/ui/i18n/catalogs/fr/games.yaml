# Translated by a language model from en/games.yaml, which documents the entries.

game.classic.rule: Alignez-en trois pour gagner.
game.classic.rules: >-
  À tour de rôle, on marque une case libre, et X commence. Trois de vos marques en rangée, colonne ou diagonale
  gagnent. Un plateau plein sans ligne donne un nul.

game.misere.rule: Qui en aligne trois perd.
game.misere.rules: >-
  À tour de rôle, on marque une case libre. Qui complète une rangée, une colonne ou une diagonale de ses marques
  perd. Un plateau plein sans ligne donne un nul.

game.wild.rule: Posez X ou O ; toute ligne complétée gagne.
game.wild.rules: >-
  À chaque tour, posez un X ou un O, au choix. Qui complète une ligne de trois identiques gagne, peu importe qui
  a posé les autres. Pour changer de pion, touchez X ou O sous le plateau, ou le coup ▶.
game.wild.piece.0: "{piece} : jouable par les deux camps ; compléter sa ligne gagne."

game.vanishing.rule: Alignez-en trois, en ne gardant que trois marques.
game.vanishing.rules: >-
  Marquez une case libre. À votre quatrième marque, la plus ancienne disparaît ; ensuite seulement, trois
  alignées gagnent. La prochaine à partir est pâle ou entre parenthèses. Trois fois la même position : nul.

game.morris.rule: Posez trois pions, puis glissez-les en ligne.
game.morris.rules: >-
  Chaque camp pose trois pions ; X ne peut pas ouvrir au centre. Ensuite, touchez un pion et glissez-le d’un pas
  le long d’une ligne vers une case libre. Trois alignés gagnent. Sans coup, vous perdez. Trois fois la même
  position : nul.
game.morris.piece.0: "{piece} : une fois les trois posés, glisse d’un pas sur une ligne vers une case libre."

game.stacks.rule: Les grands couvrent les petits ; alignez-en trois visibles.
game.stacks.rules: >-
  Vous avez deux pions petits (₁), deux moyens (₂) et deux grands (₃). Posez-en un, ou déplacez un des vôtres
  visible, sur une case vide ou un pion plus petit. Trois visibles alignés gagnent, mais si votre coup laisse
  une ligne adverse, vous perdez. Trois fois la même position : nul.
game.stacks.piece.1: "{piece} petit : seulement sur une case vide."
game.stacks.piece.2: "{piece} moyen : couvre aussi un petit."
game.stacks.piece.3: "{piece} grand : couvre les autres, jamais couvert."

game.siege.rule: Posez trois pions, puis alignez-les entre les cases spéciales.
game.siege.rules: >-
  Chaque camp pose trois pions, puis en déplace un vers une des 8 cases voisines. Trois alignés gagnent. Une
  case réservée (rayures, ou x et o) n’admet que son camp ; une fermée (grille, #), personne ; une collante
  (points, ∴) retient son pion. Sans coup, vous perdez. Trois fois la même position : nul.
game.siege.piece.0: "{piece} : une fois les trois posés, va sur toute case voisine libre, sauf depuis une case collante."

game.phantom.rule: Alignez-en trois, en ne voyant que vos marques.
game.phantom.rules: >-
  Toutes les cases sont voilées (brume, ░). Si vous validez une case adverse, elle se révèle et vous rejouez sur
  le même temps : n’attendez pas la dernière seconde. Trois alignées gagnent. En groupe, Mon plateau ouvre une
  vue privée ; à la fin, tout le monde voit le plateau.

game.trio.rule: À trois ; alignez-en quatre.
game.trio.rules: >-
  X, O et △ alternent sur un plateau de 6×6, et quatre marques alignées gagnent. Qui part ou dépasse son temps
  perd ; ses marques restent et les autres continuent. Qui lance le défi peut donner une place libre à l’ordi.

game.gomoku.rule: Alignez-en cinq ou plus, sur 15×15.
game.gomoku.rules: >-
  On joue à tour de rôle sur un plateau de 15×15. Cinq marques alignées ou plus, dans n’importe quel sens,
  gagnent. Choisissez une zone, puis une case ; Retour ramène aux zones.

game.pairs.rule: Deux marques par tour ; alignez-en six ou plus.
game.pairs.rules: >-
  Sur un plateau de 12×12, on pose une marque au premier tour, puis deux. Six alignées ou plus gagnent.
  Choisissez une zone, puis une case. Le ▶ indique lequel de vos deux coups vous choisissez ; touchez l’autre
  pour le changer.

game.ultimate.rule: Neuf petits plateaux ; gagnez-en trois alignés.
game.ultimate.rules: >-
  La case que vous marquez envoie l’adversaire sur le petit plateau correspondant. Trois marques alignées
  gagnent un petit plateau. Gagné ou plein, il ferme, et qui y arrive choisit librement. Trois plateaux alignés
  gagnent ; sinon, c’est nul.

game.four.rule: Les pions tombent ; alignez-en quatre.
game.four.rules: >-
  Choisissez une des sept colonnes : votre pion tombe sur la case libre la plus basse. Quatre alignés, dans
  n’importe quel sens, gagnent. Un plateau plein donne un nul.
