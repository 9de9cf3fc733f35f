# Translated by a language model from en/coach.yaml, which documents the entries.

augmentation.none: En jeu
augmentation.alone: Sans aide
augmentation.alone.hint: Vous jouez par vous-même.
augmentation.reviewing: Conseils
augmentation.reviewing.hint: Voyez la note de chaque coup, et le meilleur avec sa raison.
augmentation.delegated: Délégation
augmentation.delegated.hint: Validez quand vous voulez, votre assistant finit le tour.
augmentation.debating: Débat
augmentation.debating.hint: Voyez les notes, et les objections à votre proposition.
icon.model: 🧠
icon.perfect: 💎
icon.hard: 🦉
icon.medium: 🦊
icon.easy: 🐣
adviser: "{icon} {level}"
adviser.team: "équipe {icons}"
field.coach: "🎓 Coach : **{value}**"
field.coach.button: 🎓 Coach
field.coach.list: |-
  🎓 **Quelle aide voulez-vous ?**
  **Conseils** note chaque coup et en recommande un.
  **Délégation** finit votre tour quand vous touchez Valider.
  **Débat** discute en plus ce que vous proposez.
  Vos adversaires le voient avant de rejoindre. Ces parties sont non classées et comptées à part.
field.augmentor: "🧭 Assistant : **{value}**"
field.augmentor.button: 🧭 Assistant
field.augmentor.list: "🧭 **Qui vous aide ?**\nChoisissez-en un, ou une équipe qui ajoute un membre à la vôtre. En partie, touchez l’icône pour entendre le suivant."
assistance.player: "🎓 {player} joue avec un coach : {augmentation}, {augmentor}."
assistance.unrated: La partie ne sera pas classée.
assistance.consent_request: "{player}, l’acceptez-vous ?"
challenge.full: "Le défi lancé par {challenger} a été relevé."
notice.consent_request: "🔔 {player}, quelqu’un dans votre partie ({game}) voudrait un coach. Répondez sur l’invitation."
prompt.delegated: "{adviser} joue…"
note.delegated: Votre assistant finit le tour.
button.allow: Coach permis
button.forbid: Sans coach
button.advice: 🎓 Conseil
button.review: Bilan
button.more: Plus ▸
button.threshold: "≥ {chance}%"
button.analysis: Analyse
button.analysis_enabled: "Analyse : coup"
tooltip.next_adviser: Écouter le membre suivant de votre équipe
tooltip.threshold: Masque les notes inférieures
tooltip.analysis: Montre combien votre proposition dépend de chaque case

advice: "{adviser} conseille **{moves}** ({score}). {reason}"
advice.waiting: "{adviser} réfléchit… Votre pendule attend."
advice.fallback: "Le modèle {reason} ; l’ordi conseille."
advice.legend: ★ victoire, = nul, ↓ défaite.
advice.legend.estimates: Un nombre estime vos chances. ★ victoire, = nul, ↓ défaite.
advice.legend.reply: La réponse est rayée.
debate.waiting: 🗣 J’examine votre proposition…
debate.agrees: "🗣 J’approuve votre proposition ({score})."
debate.objects: "🗣 Je conteste ce coup ({score})."
debate.cpu.agrees: "🗣 L’ordi approuve ce coup ({score})."
debate.cpu.objects: "🗣 L’ordi conteste ce coup ({score})."
debate.better: "Mieux : **{moves}** ({score})."
debate.slower: "🗣 Votre coup gagne aussi, mais **{moves}** gagne tout de suite."
debate.reply: "Meilleure réponse : **{moves}**."
heatmap: "🔥 Cases clés : {cells}."
heatmap.cell: "{cell} (±{points})"
heatmap.uniform: 🔥 Aucune case ne change beaucoup sa note.
heatmap.waiting: 🔥 J’analyse votre proposition…
heatmap.none_proposed: 🔥 Proposez un coup pour voir de quoi dépend sa note.
score.win: victoire
score.draw: nul
score.loss: défaite
score.estimate: "env. {chance} %"

fallback_reason.illegal: n’a donné aucun coup légal
fallback_reason.timeout: a été trop lent
fallback_reason.cap: a épuisé son quota du jour
fallback_reason.unavailable: est indisponible
llm.fallback: "🧠 Le modèle {reason}, l’ordi a donc joué pour {mark}."
llm.comment: "🧠 {comment}"

reason.wins: "Complète {line}."
reason.traps: Ne laisse aucun coup à l’adversaire.
reason.completes_line: "Complète {line}, ce qui perd."
reason.uncovers_line: "Découvre {line} pour l’adversaire."
reason.draws: Termine la partie sur un nul.
reason.may_win: "Complète {line}, sauf marque cachée."
reason.allows_win: "Laisse l’adversaire gagner par {line}."
reason.blocks: "Bloque {line}."
reason.forks: "Crée deux menaces à la fois : {line} et {other}."
reason.threatens: "Menace de compléter {line}."
reason.stops_fork: "Pare une double menace sur {line} et {other}."
reason.avoids_line: "Évite de compléter {line}."
reason.wins_board: "Gagne un petit plateau par {line}."
reason.blocks_board: "Bloque {line}."
reason.no_safe_move: Ne laisse aucun coup sûr à l’adversaire.
reason.forces_win: "Force le gain en {turns} au plus."
reason.misses_win: Fait nul, alors qu’un autre coup gagne.
reason.loses: "Perd de force en {turns} au plus."
reason.delays_loss: "Résiste le plus longtemps : jusqu’à {turns}."
reason.only_defence: Tout autre coup perd.
reason.holds_draw: Tient le nul.
reason.only_move: C’est le seul coup légal.
reason.builds: "Renforce vos marques sur {lines}."
reason.hinders: "Coupe les marques adverses sur {lines}."
reason.opens_lines: "Se trouve sur {lines}."
reason.waits: Attend, sans rien menacer.
count.turns: {one: "{count} tour", other: "{count} tours"}
count.lines: {one: "{count} ligne ouverte", other: "{count} lignes ouvertes"}
line.row: "la rangée {from}–{to}"
line.row.1: la rangée du haut
line.row.2: la rangée du milieu
line.row.3: la rangée du bas
line.column: "la colonne {from}–{to}"
line.column.1: la colonne de gauche
line.column.2: la colonne du milieu
line.column.3: la colonne de droite
line.falling: "la diagonale {from}–{to}"
line.rising: "la diagonale {from}–{to}"
line.within: "{line} (plateau {board})"

review: "🔍 **Bilan : {game}**"
review.waiting: Je passe les coups en revue. Cela prend quelques secondes.
review.accuracy: "Précision de {mark} : **{percent} %**"
review.decisive_turn: "Le tour {turn} a décidé de la partie. Coup de {mark} : {moves}."
review.no_decisive_turn: Aucun coup n’a décidé à lui seul de la partie.
review.missed: "Gains forcés manqués, par tour : {turns}."
review.missed.more: "Gains forcés manqués, par tour : {turns} et {count} de plus."
review.estimates: "Ce jeu est trop vaste pour être résolu : tout est estimé."
review.better: "💡 Mieux : **{moves}** ({score}). {reason}"
review.missed_win: "💡 Gain forcé manqué : **{moves}**. {reason}"
review.is_decisive: ⚖️ Ce coup a décidé de la partie.
review.chances: "Chances{estimate} : {chances}"
review.estimated: " estimées"
review.chance: "{mark} {chance} %"
verdict.best: "✓ **Meilleur coup** ({after})."
verdict.inaccurate: "? **Imprécision** : {after} ; avec le meilleur coup, {before}."
verdict.slower: "? **Imprécision** : gagne encore, mais laisse passer un gain immédiat."
verdict.losing: "?? **Coup perdant** : {after} ; avec le meilleur coup, {before}."
link.review: 🔍 Bilan
link.refresh: ↻ Actualiser
link.decisive_turn: ⚖️ Coup décisif

error.not_assisted: "Ce bouton demande un coach qui le propose. Choisissez-en un dans {/home} pour la prochaine partie."
error.turn_delegated: Votre assistant joue déjà ce coup.
error.consent_not_required: C’est à la personne interrogée de répondre.
error.multiple_augmentations: Indiquez un seul type d’aide.
error.llm_not_configured: Ce bot n’a pas de modèle d’IA. Choisissez un niveau de l’ordi.
error.assistance_on_one_device: "Les conseils sont privés : pas de coach sur un seul appareil. Choisissez Sans aide, ou un autre adversaire."
error.match_unfinished: Le bilan et le replay attendent que la partie ait un résultat.
error.review_requires_dm: "Ici, je ne peux rien vous montrer en privé. Ouvrez la partie avec {/history} en MP."
error.chat_busy: Cette discussion est trop chargée, donc j'ignore certaines demandes. Réessayez dans une minute ou en privé.
error.too_many_reviews: Vos autres bilans sont encore en cours. Réessayez quand l'un d'eux sera prêt.
error.review_queue_full: Beaucoup de bilans sont en cours. Réessayez dans une minute.
