# Translated by a language model from en/menus.yaml, which documents the entries.

field.theme: "🎨 Thème : **{value}**"
field.theme.button: 🎨 Thème
field.theme.list: "🎨 **Quel style pour vos images ?**\nUn plateau partagé prend le thème de qui a lancé la partie."
field.usualtheme: "🎨 Thème par défaut : **{value}**"
field.usualtheme.button: 🎨 Thème par défaut
field.usualtheme.list: 🎨 **Quel thème pour qui n’en choisit pas ?**
theme.auto: Automatique
theme.auto.hint: Celui de la communauté, sinon Néon.
theme.neon: Néon
theme.neon.hint: Des marques lumineuses sur verre dépoli.
theme.regal: Royal
theme.regal.hint: Des couleurs vives sur fond noir.
theme.hyper: Hyper
theme.hyper.hint: Des tuiles en relief sur fond blanc.
theme.misty: Brume
theme.misty.hint: Un relief doux sur gris pâle.
button.share: Replay
link.share: 🎞 Replay
replay.shared: {one: "🎞 **Replay : {game}** · {count} tour", other: "🎞 **Replay : {game}** · {count} tours"}
alt.replay: "Un replay de la partie, coup par coup. {ending}"
alt.stats: "Carte des résultats. Victoires : {wins}, nuls : {draws}, défaites : {losses}."
alt.trend: "Courbe de la cote ({game}), de {from} à {to}."
alt.leaderboard: "Graphique des meilleures cotes ({game}) : {ratings}."

stats.totals: "**Victoires {wins} · Défaites {losses} · Nuls {draws}**"
stats.owner: "Résultats : {player}"
stats.people: "Humains : {wins} V, {losses} D, {draws} N"
stats.cpu: "Ordi {level} : {wins} V, {losses} D, {draws} N"
stats.augmented: "Avec coach, à part : {wins} V, {losses} D, {draws} N"
stats.streak: {one: "Série : {count} victoire · Record : {best}", other: "Série : {count} victoires · Record : {best}"}
stats.confirm: "{player}, remettre à zéro vos scores et séries ? C’est irréversible."
stats.recent_outcomes: "Forme, du plus ancien : {outcomes}"
stats.ratings: "**Cotes**{legend}\n{ratings}"
stats.provisional: " (avec ? = provisoire)"
stats.rating: "{game} {rating}"
stats.opponents: "**Face-à-face**\n{opponents}"
stats.opponent: "{opponent} : {wins} V, {losses} D, {draws} N"
stats.anonymous: Vous jouez en Anonyme, sans résultats. Voici ceux de votre propre nom.
outcome_icon.won: 🟢
outcome_icon.lost: 🔴
outcome_icon.drew: ⚪️
outcome_icon.hosted: 📱

link.back: ↩ Retour
link.home: 🏠 Accueil
link.first: ⏮
link.previous: ◀
link.next: ▶
link.last: ⏭
link.open: 🔒 Ouvrir
link.retry: ✏️ Réessayer
link.play: ▶ Nouvelle partie
link.leaderboard: 🏆 Classement
link.player: 📊 Résultats
link.history: 📜 Historique
link.personas: 🎭 Profils
link.games: ♟ Mes parties
link.settings: ⚙️ Réglages
link.friend: 👤 Choisir quelqu’un
link.persona.new: ➕ Nouveau profil
link.persona.community: ➕ Pour ici
link.persona.global: ➕ Pour partout
link.persona.delete: 🗑 Supprimer
link.cancel: Non, garder
link.delete: Oui, supprimer
link.reset: Remettre à zéro
link.scores.cancel: Garder
link.scores.reset: Oui, à zéro
link.find: 🔍 Rechercher
link.block: 🚫 Bloquer
link.block.someone: 🚫 Bloquer quelqu’un
link.game: 🎲 Autre jeu
link.community_scope: 🏘 Cette communauté
link.global_scope: 🌍 Tout le monde
link.all_games: 🔒 Tout voir
link.blocked: 🚫 Blocages
link.privacy: 🔒 Vie privée
link.community: 🛡 Communauté
link.remove: "✖ {item}"
link.erase: 🗑 Tout supprimer
link.erase.confirm: Oui, tout supprimer
link.export: 📄 Tout exporter
link.channels: 📍 Où
link.allow_channel: ➕ Autoriser ici
link.all_channels: Partout
link.roles: 👥 Qui
link.role: ➕ Autoriser un rôle
link.members: Tous les membres
link.admins: Admins seulement
accessible_label.first: Au début
accessible_label.previous: Précédent
accessible_label.next: Suivant
accessible_label.last: À la fin
text_prompt.friend: "Tapez son nom ou son @nom"
text_prompt.find: "Tapez son nom ou son @nom"
text_prompt.block: "Tapez son nom ou son @nom"
text_prompt.newuser: Tapez un nom de 24 caractères au plus
page_number: "Page {page} sur {page_count}"
note.chat_busy: "Ce chat est chargé : le menu arrive dans {wait}. Les menus sont plus rapides en MP."
private_menu_link: 🔒 Ceci ne regarde que vous. Touchez Ouvrir, ou envoyez-moi la commande en MP.

home: 🏠 **Accueil**
home.greeting: "Bonjour ! Je joue au morpion et à ses cousins, et je tiens le score de vos parties entre amis. {/help} liste les commandes."
home.changed: ⚠️ Vos choix avaient changé. Vérifiez-les, puis touchez Nouvelle partie.
home.player: "👤 Profil : {player}"

field.current: "Actuellement : {value}"
field.hint: " · {hint}"
field.game: "🎲 Jeu : **{value}**"
field.game.button: 🎲 Jeu
field.game.list: 🎲 **Quel jeu ?**
field.opponent: "🆚 Adversaire : **{value}**"
field.opponent.button: 🆚 Adversaire
field.opponent.list: "🆚 **Contre qui jouez-vous ?**\nUne invitation est un lien ou un code, valable sur toute plateforme."
field.side: "🚦 Ordre : **{value}**"
field.side.button: 🚦 Ordre
field.side.list: 🚦 **Quand jouez-vous ?**
field.clock: "⏱ Pendule : **{value}** par coup"
field.clock.button: ⏱ Pendule
field.clock.list: "⏱ **Combien de temps par coup ?**\nAvec un jour, je vous rappelle votre tour."
field.quick: "⚡ Coups rapides : **{value}** · Un appui joue le coup, sans Valider."
field.quick.button: "⚡ Rapides : {value}"
field.pictures: "🖼 Images : **{value}** · Sans elles, les plateaux sont en boutons et en texte."
field.pictures.button: "🖼 Images : {value}"
field.listed: "🌍 Nom public : **{value}** · Affiche votre nom au classement général."
field.listed.button: "🌍 Nom public : {value}"
field.challengers: "🥊 Qui peut vous défier : **{value}**"
field.challengers.button: 🥊 Défis
field.challengers.list: "🥊 **Qui peut vous défier par votre nom ?**\nVous pouvez toujours rejoindre un défi ouvert."
field.language: "🗣 Langue : **{value}**"
field.language.button: 🗣 Langue
field.language.list: "🗣 **Dans quelle langue vous parler ?**\nAutomatique suit votre appli. Un plateau partagé suit sa communauté."
field.boardlanguage: "🗣 Langue des plateaux : **{value}**"
field.boardlanguage.button: 🗣 Langue
field.boardlanguage.list: "🗣 **Quelle langue pour les plateaux visibles ici ?**\nAutomatique suit celle du serveur, sinon celle de qui lance la partie."
field.cooldown: "⏳ Délai : **{value}**"
field.cooldown.button: ⏳ Délai
field.cooldown.list: "⏳ **Quel délai entre deux parties lancées par un membre ?**\nRejoindre une partie se fait sans délai."
field.usualgame: "🎲 Jeu par défaut : **{value}**"
field.usualgame.button: 🎲 Jeu par défaut
field.usualgame.list: 🎲 **Quel jeu pour qui n’en choisit pas ?**
field.usualclock: "⏱ Temps par défaut : **{value}** par coup"
field.usualclock.button: ⏱ Temps par défaut
field.usualclock.list: ⏱ **Quel temps par coup pour qui n’en choisit pas ?**
opponent.friend: "👤 {name}"
opponent.invitee: 🔗 Inviter quelqu’un
opponent.anyone: 👥 N’importe qui
opponent.cpu: "🤖 Ordi {level}"
opponent.device: 📱 Un seul appareil
side.first: En premier
side.second: En second
side.random: Au hasard
challengers.everyone: Tout le monde
challengers.opponents: Adversaires passés
challengers.nobody: Personne
value.on: oui
value.off: non
value.none: Aucun
value.automatic: Automatique

personas: "🎭 **Profils**\nOutre {account}, vous pouvez avoir jusqu’à {max} profils, chacun avec ses résultats. Anonyme joue sans en garder."
personas.universes: Un nouveau profil vaut pour ce serveur ou groupe, ou partout.
personas.elsewhere: Ceux d’autres serveurs et groupes s’utilisent là-bas, ou en MP.
personas.delete: 🗑 **Quel profil supprimer ?**
personas.confirm: "🗑 Supprimer {name} ({universe}), avec ses résultats, cotes et historique ? C’est irréversible."
universe.everywhere: partout

history: "📜 **Historique** · {player}"
history.game: "{number}. {outcome} · {game} {opponents} · {date}"
history.versus: "vs {opponents}"
history.cpu: "Ordi {level}"
history.device: sur un appareil
history.date: "02/01/2006"
history.change: "{line} · {rating} ({change})"
history.open: Touchez un numéro pour revoir la partie.
history.empty: Aucune partie terminée. Lancez-en une depuis l’Accueil.
outcome.won: 🟢 Gagné
outcome.lost: 🔴 Perdu
outcome.drew: ⚪️ Nul
outcome.hosted: 📱 Joué
replay.start: {one: "**Le début.** {count} tour suit.", other: "**Le début.** {count} tours suivent."}
replay.unplayed: Aucun coup n’a été joué.
replay.turn: "**Tour {turn} sur {turns}**"
replay.move: "{turn} · {player} ({mark}) : {moves}"
replay.live: Les autres jouent encore.

leaderboard.community: "🏆 **{game}** · cette communauté"
leaderboard.global: "🏆 **{game}** · tout le monde"
leaderboard.line: "{rank} {player} · **{rating}** · {wins}V {losses}D {draws}N"
leaderboard.rank: "{rank}."
leaderboard.you: "**Vous**"
leaderboard.hidden: (nom masqué)
leaderboard.own: "Avec {rating} vous êtes **numéro {rank}** sur {players}."
leaderboard.empty: Personne n’a encore de cote. Finissez une partie classée contre quelqu’un pour figurer ici ensemble.
leaderboard.unranked: Vous n’avez pas encore de rang. Finissez une partie classée contre quelqu’un pour en avoir un.
leaderboard.provisional: Une cote avec ? est provisoire, et classée après les autres.
leaderboard.opt_in: "Ici, un nom reste masqué sans l’option Nom public de {/settings}."
leaderboard.games: 🏆 **Le classement de quel jeu ?**

games: ♟ **Vos parties en cours**
games.this_chat: ♟ **Vos parties dans ce chat**
games.open: "{number}. {game} · en attente d’adversaire"
games.challenge: "{number}. {game} {opponents} · pas commencée"
games.your_turn: "{number}. {game} {opponents} · **à vous**"
games.their_turn: "{number}. {game} {opponents} · à l’adversaire"
games.relocate_hint: Touchez un numéro pour ramener ce plateau en bas du chat.
games.empty: Aucune. Lancez-en une depuis l’Accueil.

settings: ⚙️ **Réglages**
blocked: "🚫 **Personnes bloquées**\nElles ne peuvent ni vous défier ni rejoindre vos parties, et je ne leur dis rien du blocage."
blocked.unnamed: "Compte …{id}"
blocked.none: Vous n’avez bloqué personne.
blocked.some: "Blocages : {count} sur {max}. Touchez un nom pour le débloquer."

community: "🛡 **Réglages de la communauté**\nIls valent pour tout ce serveur ou groupe."
community.more: " et {count} de plus"
community.remove: Touchez un élément pour le retirer. Une liste vide autorise tout.
channels: "📍 **Où peut-on jouer ?**\nPour autoriser un salon ou un sujet, ouvrez-y {/settings}. Maximum : {max}."
channels.line: "📍 Où : **{value}**"
channels.all: Partout
roles: "👥 **Qui peut jouer ?**\nLes admins le peuvent toujours."
roles.limit: "Vous pouvez autoriser jusqu’à {max} rôles."
roles.line: "👥 Qui : **{value}**"
roles.all: Tous les membres
roles.admins: Admins seulement
roles.some: "Admins et {roles}"
link.recent: "🕘 Adversaires récents"
recent.block: "🚫 **Qui voulez-vous bloquer ?**"
recent.challenge: "🆚 **Qui voulez-vous affronter à nouveau ?**"
recent.empty: "Vous n’avez encore affronté personne."
blocked.unknown: "⚠️ Je ne connais personne du nom de {name}. Le blocage n’agit que si c’est son nom d’utilisateur exact."
personas.mark: "Un profil porte toujours 🎭, et je ne le mentionne jamais."
home.anonymous: "⚠️ Un salon voit ce que vous y tapez : lancez vos parties depuis ce menu. Certaines applis montrent tout de même qui l’a lancée ; une invitation en privé le cache aussi. Là où votre nom figure déjà, vous jouez sous ce nom."
note.named_anonymous: "Ce défi vous nomme, vous ne pouvez donc pas rester anonyme. Appuyez à nouveau pour jouer sous votre nom."
error.anonymous_command: "Ici, tout le monde voit qui envoie une commande : vous ne seriez pas anonyme. Lancez la partie depuis {/home}, vos choix y sont gardés."
error.anonymous_in_public: "Tout le monde voit ce menu : vous ne seriez pas anonyme. Lancez la partie d’un menu que personne d’autre ne voit, ou en privé avec moi."
error.unknown_name: "Je ne connais personne du nom de {detail}. Tapez le nom tel qu’il s’affiche, ou son `@name`."
error.ambiguous_name: "Plusieurs personnes s’appellent {detail}. Tapez son `@name`, ou choisissez dans Adversaires récents."
error.opponent_unavailable: "Cette personne ne peut pas être défiée ici. Envoyez {/invite} pour obtenir un lien."
error.persona_stats: "Les résultats d’un profil ne sont visibles que par son propriétaire."
