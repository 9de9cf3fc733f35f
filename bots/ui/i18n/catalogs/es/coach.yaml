# Translated by a language model from en/coach.yaml, which documents the entries.

augmentation.none: En juego
augmentation.alone: Sin ayuda
augmentation.alone.hint: Juegas por tu cuenta.
augmentation.reviewing: Consejos
augmentation.reviewing.hint: Ve la nota de cada jugada, y la mejor con su motivo.
augmentation.delegated: Delegación
augmentation.delegated.hint: Acepta cuando quieras, y tu asistente termina el turno.
augmentation.debating: Debate
augmentation.debating.hint: Ve las notas, y oye objeciones a tu propuesta.
icon.model: 🧠
icon.perfect: 💎
icon.hard: 🦉
icon.medium: 🦊
icon.easy: 🐣
adviser: "{icon} {level}"
adviser.team: "equipo {icons}"
field.coach: "🎓 Tutor: **{value}**"
field.coach.button: 🎓 Tutor
field.coach.list: |-
  🎓 **¿Qué ayuda quieres?**
  **Consejos** puntúa cada jugada y recomienda una.
  **Delegación** termina tu turno cuando pulsas Aceptar.
  **Debate** además discute lo que propones.
  Tus rivales lo ven antes de unirse. Estas partidas no puntúan y se cuentan aparte.
field.augmentor: "🧭 Asistente: **{value}**"
field.augmentor.button: 🧭 Asistente
field.augmentor.list: "🧭 **¿Quién te ayuda?**\nElige uno, o un equipo que suma un miembro a los que ya tienes. En la partida, pulsa el icono para oír al siguiente."
assistance.player: "🎓 {player} juega con tutor: {augmentation}, {augmentor}."
assistance.unrated: La partida no puntuará.
assistance.consent_request: "{player}, ¿lo permites?"
challenge.full: "El reto de {challenger} ha sido aceptado."
notice.consent_request: "🔔 {player}, alguien de tu partida de {game} quiere un tutor. Responde en la invitación."
prompt.delegated: "{adviser} está jugando…"
note.delegated: Tu asistente está terminando el turno.
button.allow: Permitir tutor
button.forbid: Sin tutor
button.advice: 🎓 Consejo
button.review: Repaso
button.more: Más ▸
button.threshold: "≥ {chance}%"
button.analysis: Análisis
button.analysis_enabled: "Análisis: propuesta"
tooltip.next_adviser: Oye al siguiente miembro de tu equipo
tooltip.threshold: Oculta las notas inferiores
tooltip.analysis: Muestra cuánto depende tu propuesta de cada casilla

advice: "{adviser} recomienda **{moves}** ({score}). {reason}"
advice.waiting: "{adviser} está pensando… Tu reloj espera."
advice.fallback: "El modelo {reason}; aconseja la CPU."
advice.legend: ★ victoria, = empate, ↓ derrota.
advice.legend.estimates: Un número estima tus opciones. ★ victoria, = empate, ↓ derrota.
advice.legend.reply: La respuesta va rayada.
debate.waiting: 🗣 Sopesando tu propuesta…
debate.agrees: "🗣 Coincido con tu propuesta ({score})."
debate.objects: "🗣 No me convence ({score})."
debate.cpu.agrees: "🗣 La CPU coincide contigo ({score})."
debate.cpu.objects: "🗣 La CPU discrepa ({score})."
debate.better: "Mejor: **{moves}** ({score})."
debate.slower: "🗣 Tu propuesta también gana, pero **{moves}** gana ya."
debate.reply: "Mejor respuesta: **{moves}**."
heatmap: "🔥 Casillas clave: {cells}."
heatmap.cell: "{cell} (±{points})"
heatmap.uniform: 🔥 Ninguna casilla cambia mucho su nota.
heatmap.waiting: 🔥 Analizando tu propuesta…
heatmap.none_proposed: 🔥 Propón una jugada para ver de qué depende su nota.
score.win: victoria
score.draw: empate
score.loss: derrota
score.estimate: "aprox. {chance}%"

fallback_reason.illegal: no dio una jugada válida
fallback_reason.timeout: tardó demasiado
fallback_reason.cap: agotó su cupo de hoy
fallback_reason.unavailable: no está disponible
llm.fallback: "🧠 El modelo {reason}, así que la CPU jugó por {mark}."
llm.comment: "🧠 {comment}"

reason.wins: "Completa {line}."
reason.traps: Deja al rival sin jugada.
reason.completes_line: "Completa {line}, y eso pierde."
reason.uncovers_line: "Destapa {line} para el rival."
reason.draws: Acaba la partida en empate.
reason.may_win: "Completa {line}, salvo que haya una marca oculta."
reason.allows_win: "Deja ganar a quien sigue con {line}."
reason.blocks: "Bloquea {line}."
reason.forks: "Crea dos amenazas a la vez: {line} y {other}."
reason.threatens: "Amenaza con completar {line}."
reason.stops_fork: "Frena una doble amenaza en {line} y {other}."
reason.avoids_line: "Evita completar {line}."
reason.wins_board: "Gana un tablero pequeño con {line}."
reason.blocks_board: "Bloquea {line}."
reason.no_safe_move: Deja al rival sin jugada segura.
reason.forces_win: "Fuerza la victoria en {turns} o menos."
reason.misses_win: Solo empata, cuando otra jugada gana.
reason.loses: "Pierde sin remedio en {turns} o menos."
reason.delays_loss: "Es la que más resiste: hasta {turns}."
reason.only_defence: Cualquier otra jugada pierde.
reason.holds_draw: Mantiene el empate.
reason.only_move: Es la única jugada válida.
reason.builds: "Refuerza tus marcas en {lines}."
reason.hinders: "Corta las marcas rivales en {lines}."
reason.opens_lines: "Está en {lines}."
reason.waits: Espera, sin amenazar nada.
count.turns: {one: "{count} turno", other: "{count} turnos"}
count.lines: {one: "{count} línea abierta", other: "{count} líneas abiertas"}
line.row: "la fila {from}–{to}"
line.row.1: la fila de arriba
line.row.2: la fila central
line.row.3: la fila de abajo
line.column: "la columna {from}–{to}"
line.column.1: la columna izquierda
line.column.2: la columna central
line.column.3: la columna derecha
line.falling: "la diagonal {from}–{to}"
line.rising: "la diagonal {from}–{to}"
line.within: "{line} (tablero: {board})"

review: "🔍 **Repaso: {game}**"
review.waiting: Repasando las jugadas. Tarda unos segundos.
review.accuracy: "Precisión de {mark}: **{percent}%**"
review.decisive_turn: "El turno {turn} decidió la partida. Jugada de {mark}: {moves}."
review.no_decisive_turn: Ninguna jugada decidió la partida por sí sola.
review.missed: "Victorias forzadas sin aprovechar, por turno: {turns}."
review.missed.more: "Victorias forzadas sin aprovechar, por turno: {turns} y {count} más."
review.estimates: "El juego es demasiado grande para resolverlo: todo son estimaciones."
review.better: "💡 Mejor: **{moves}** ({score}). {reason}"
review.missed_win: "💡 Había una victoria forzada: **{moves}**. {reason}"
review.is_decisive: ⚖️ Esta jugada decidió la partida.
review.chances: "Opciones{estimate}: {chances}"
review.estimated: " estimadas"
review.chance: "{mark} {chance}%"
verdict.best: "✓ **La mejor** ({after})."
verdict.inaccurate: "? **Imprecisa**: {after}; con la mejor, {before}."
verdict.slower: "? **Imprecisa**: aún gana, pero deja pasar una victoria inmediata."
verdict.losing: "?? **Perdedora**: {after}; con la mejor, {before}."
link.review: 🔍 Repaso
link.refresh: ↻ Actualizar
link.decisive_turn: ⚖️ Jugada decisiva

error.not_assisted: "Ese control es para quien lo tiene con su tutor. Elige uno en {/home} para tu próxima partida."
error.turn_delegated: Tu asistente ya está haciendo esta jugada.
error.consent_not_required: Eso lo responde la persona a la que se preguntó.
error.multiple_augmentations: Indica un solo tipo de ayuda.
error.llm_not_configured: Este bot no tiene modelo de IA. Elige un nivel de la CPU.
error.assistance_on_one_device: Los consejos son privados, así que en un dispositivo no hay tutor. Elige Sin ayuda, u otro rival.
error.match_unfinished: Solo hay repaso o repetición cuando la partida tiene resultado.
error.review_requires_dm: "Aquí no puedo mostrarte nada en privado. Abre la partida con {/history} en un chat privado conmigo."
error.chat_busy: Este chat está saturado, así que omito algunas peticiones. Inténtalo en un minuto o por privado.
error.too_many_reviews: Aún estoy repasando tus otras partidas. Inténtalo cuando termine una.
error.review_queue_full: Estoy repasando muchas partidas. Inténtalo en un minuto.
