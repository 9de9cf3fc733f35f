# Translated by a language model from en/board.yaml, which documents the entries.

mark.1: X
mark.2: O
mark.3: △
color.1: 🔵
color.2: 🔴
color.3: 🟠
turn_order.1: commence
turn_order.2: joue en deuxième
turn_order.3: joue en troisième
size.1: "petit {mark}"
size.2: "{mark} moyen"
size.3: "grand {mark}"
cell_label.exclusive.1: x·
cell_label.exclusive.2: o·
move.place: "{to}"
move.from_to: "{from} → {to}"
move.piece: "{piece} → {to}"
list.and: " et "
cell.0: haut gauche
cell.1: haut milieu
cell.2: haut droite
cell.3: milieu gauche
cell.4: centre
cell.5: milieu droite
cell.6: bas gauche
cell.7: bas milieu
cell.8: bas droite

name.fallback: Sans nom
name.guest.1: "**Partenaire**"
name.guest.2: "**Partenaire 2**"
name.with_universe: "{name} ({universe})"
board.title: "**{game}** · {rule}"

challenge.named: "{challenger} défie {invitee}."
challenge.open: "{challenger} cherche adversaire. Tout le monde peut rejoindre."
challenge.settings: "{challenger} a les {mark} et {turn_order}, avec {clock} par coup. Le défi expire dans {wait}."
challenge.invitation: "{challenger} invite quelqu’un à jouer depuis ses MP. Envoyez-lui un lien ou le code, valable une fois.\n{join_methods}"
challenge.waiting: "{challenger} a lancé des invitations pour une partie."
challenge.link: "🔗 {link}"
challenge.code: "🔑 `/join {code}` en MP avec moi"
inline.title: "Défi : {game}"
inline.description: "{rule} {clock} par coup."

time.seconds: {one: "{count} seconde", other: "{count} secondes"}
time.minutes: {one: "{count} minute", other: "{count} minutes"}
time.hours: {one: "{count} heure", other: "{count} heures"}
time.days: {one: "{count} jour", other: "{count} jours"}
time_left.seconds: "{count} s"
time_left.minutes: "{count} min"
time_left.hours: "{count} h"

rating.provisional: "{points}?"
rating.change: "{player} {rating} ({change})"
rating.line: "📈 {changes}"

notice.reminder: "⏰ {player}, à vous de jouer ({game}) : il reste {time_left}. {/games} ramène le plateau."
notice.started: "🔔 {player}, votre partie ({game}) a commencé."
notice.left: Vous avez cédé votre place.
notice.relocated: "Cette partie ({game}) continue dans un message plus récent."

seat.taken: "{color} {mark} : {player}"
seat.invited: "{color} {mark} : réservé pour {player}"
seat.open: "{color} {mark} : place libre"

board.person: "{player} ({mark})"
board.cpu: "{player} ({mark}, {level})"
board.versus: "{first} vs {second}"
board.score.cpu: "Vous {wins} · Ordi {losses} · Nuls {draws}"
board.score.people: "{first} {wins} · {second} {losses} · Nuls {draws}"
board.reserve: "Réserve : {reserve}"
board.next: "Ensuite : {color} {player} ({mark})"
board.then: "Puis : {color} {player} ({mark})"
board.reserve_count: "{next}, {count} en réserve"
board.draw_offer: "{player} propose le nul."
board.discovered: "Marque trouvée : {cell}. {turn}"
board.turn: "{augmentation} · À {player} ({mark}) : {prompt}"
board.thinking: L’ordi réfléchit…
board.clock: "{bar} {time_left}"
board.rematch: "{player} veut rejouer. {other}, touchez Rejouer pour accepter."

prompt.cell: choisissez une case.
prompt.cells: "choisissez {count} cases."
prompt.column: choisissez une colonne.
prompt.zone: choisissez une zone.
prompt.from: choisissez un pion à déplacer.
prompt.cell_or_piece: choisissez une case ou un pion.
prompt.to: "menez le pion ({from}) sur une case verte."
prompt.incomplete: "{moves}, et encore une case."
prompt.complete: "{moves} ?"
prompt.private_view: touchez Mon plateau pour jouer.
prompt.wait: attendez son coup.

elimination.time: "{player} ({mark}) a dépassé son temps."
elimination.resignation: "{player} ({mark}) a abandonné."
elimination.leaving: "{player} ({mark}) a quitté le chat."

ending.line: "🏆 {winner} gagne avec une ligne !"
ending.losing_line: "🏆 {winner} gagne : {loser} a complété une ligne."
ending.blockade: "🏆 {winner} gagne : {loser} n’a plus de coup."
ending.forfeit: "🏳️ L’ordi gagne : il ne reste personne en jeu."
ending.time: "⏰ {winner} gagne : {loser} a dépassé son temps."
ending.resignation: "🏳️ {winner} gagne : {loser} a abandonné."
ending.leaving: "🚪 {winner} gagne : {loser} a quitté le chat."
ending.draw: 🤝 Match nul.
ending.repetition: "🤝 Match nul : trois fois la même position."
ending.agreed: 🤝 Match nul d’un commun accord.
ending.too_long: "🤝 Match nul : la partie a atteint 1 000 coups."
ending.declined: "{invitee} a refusé le défi lancé par {host}."
ending.withdrawn: "{host} a retiré son défi."
ending.lapsed: "Le défi lancé par {host} a expiré sans réponse."
ending.called_off: Cette partie a été annulée, sans résultat.
ending.unreachable: "Cette partie s'est terminée sans résultat, car je ne pouvais plus afficher le plateau. Personne n'a perdu."

extension.outage: "⏳ {player} a plus de temps : j'étais hors ligne ou j'ai eu un problème."
extension.connection: "⏳ {player} a plus de temps : des appuis ne me sont peut-être pas parvenus."
extension.board: "⏳ {player} a plus de temps : je n'ai pas pu afficher le plateau."

alt.board: "Plateau, rangée par rangée : {rows}."
alt.free: libre
alt.proposed: proposée
alt.line: "Ligne : {from} – {to}."
alt.size: "Plateau de {columns} colonnes et {rows} rangées, a1 en haut à gauche."
alt.last_move: Dernier coup
alt.proposal: Proposition
alt.vanishing: s’efface
alt.selected: soulevé
alt.target: accessible
alt.terrain.1: "réservée à {mark}"
alt.terrain.2: fermée
alt.terrain.3: collante
alt.terrain.4: voilée

button.join: Rejoindre
button.decline: Refuser
button.withdraw: Retirer
button.accept: Valider
button.resign: Abandonner
button.restart: Relancer
button.impulses: Élans
button.cpu: "Ordi en {mark}"
button.back: Retour
button.tips: Pions
button.draw: Proposer le nul
button.accept_draw: Accepter le nul
button.look: Mon plateau
button.again: Rejouer
button.reset: Remettre à zéro
button.confirm: Oui, à zéro
button.keep: Garder

note.proposed: "Proposition : {moves}. Touchez Valider pour la jouer."
note.next: "Maintenant : {prompt}"
note.zoomed: Attendez les nouveaux boutons. Votre pendule attend aussi.
note.played: "Coup joué : {moves}."
note.discovered: "Une marque adverse s’y trouve : {cell}. Choisissez une autre case."
note.reserve: "Votre réserve : {reserve}"
note.draw_offered: Vous avez proposé le nul. L’offre tient jusqu’au prochain coup adverse.
note.resign: Touchez encore Abandonner pour quitter la partie. Cela compte comme une défaite.
note.rematch_offered: Revanche demandée. Elle commence quand tout le monde a touché Rejouer.
note.impulses: "Vos élans : **{first}** et **{second}**. Ils ne changent aucune règle : ce sont des dés secrets, qui rendent le jeu moins prévisible."
impulse.subtle: Subtil
impulse.basic: Simple
impulse.rare: Rare
impulse.common: Commun
