# Translated by a language model from en/startup.yaml, which documents the entries.

language: Français

name.anonymous: "**Anonyme**"
name.former_player: compte supprimé
name.cpu: Ordi

game.classic.name: Morpion
game.misere.name: Misère
game.wild.name: Joker
game.vanishing.name: Éphémère
game.morris.name: Marelle
game.stacks.name: Gigognes
game.siege.name: Siège
game.phantom.name: Fantôme
game.trio.name: Trio
game.gomoku.name: Gomoku
game.pairs.name: Paires
game.ultimate.name: Ultime
game.four.name: Quatre

level.easy: facile
level.medium: moyen
level.hard: difficile
level.perfect: parfait
level.strongest: maximal
level.model: modèle d’IA

leaderboard.global_keywords: tous général monde

command.home: Choisir un jeu, et tout le reste
command.games: Voir vos parties en cours et ramener un plateau
command.history: Revoir vos parties passées
command.leaderboard: Le classement d’ici, ou de partout
command.leaderboard.game: Le jeu, si ce n’est pas le dernier choisi
command.settings: Vos réglages, et ceux de cette communauté
command.privacy: Voir, exporter ou supprimer vos données
command.play: Jouer contre quelqu’un ou contre l’ordi
command.play.opponent: La personne à défier
command.play.level: Jouer contre l’ordi à ce niveau
command.play.game: Le jeu auquel jouer
command.play.side: Jouer en premier ou en second
command.play.clock: La durée de chaque tour
command.play.coach: L’aide de l’assistant, si elle change
command.play.augmentor: Qui vous aide
command.play.context_menu: Défier
command.invite: Inviter quelqu’un, sur toute plateforme, par lien ou par code
command.join: Accepter une invitation
command.join.code: Le code que vous avez reçu
command.stats: Voir victoires, défaites, nuls et séries
command.stats.player: Les résultats de qui, sinon les vôtres
command.rules: Comment jouer
command.rules.game: Le jeu à expliquer
command.help: Les commandes, les jeux et les niveaux de l’ordi
