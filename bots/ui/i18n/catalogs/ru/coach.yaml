# Translated by a language model from en/coach.yaml, which documents the entries.

augmentation.none: Игра
augmentation.alone: Без помощи
augmentation.alone.hint: Вы играете сами.
augmentation.reviewing: Подсказки
augmentation.reviewing.hint: Оценка каждого хода и лучший ход с объяснением.
augmentation.delegated: Автоход
augmentation.delegated.hint: Нажмите «Сходить» в любой момент, и помощник закончит ход.
augmentation.debating: Спор
augmentation.debating.hint: Оценки ходов и возражения на ваш выбор.
icon.model: 🧠
icon.perfect: 💎
icon.hard: 🦉
icon.medium: 🦊
icon.easy: 🐣
adviser: "{icon} {level}"
adviser.team: "команда {icons}"
field.coach: "🎓 Тренер: **{value}**"
field.coach.button: 🎓 Тренер
field.coach.list: |-
  🎓 **Какая помощь вам нужна?**
  **Подсказки** оценивают каждый ход и советуют лучший.
  **Автоход** заканчивает ход, когда вы нажимаете «Сходить».
  **Спор** ещё и обсуждает ваш выбор.
  Соперники видят это заранее. Такие игры идут без рейтинга и считаются отдельно.
field.augmentor: "🧭 Помощник: **{value}**"
field.augmentor.button: 🧭 Помощник
field.augmentor.list: "🧭 **Кто вам помогает?**\nВыберите одного или команду, где к нынешним добавится ещё один. В игре нажмите значок, чтобы выслушать следующего."
assistance.player: "🎓 {player} играет с тренером: {augmentation}, {augmentor}."
assistance.unrated: Игра пройдёт без рейтинга.
assistance.consent_request: "{player}, вы не против?"
challenge.full: "{challenger}, ваш вызов принят."
notice.consent_request: "🔔 {player}, один из участников вашей игры «{game}» хочет тренера. Ответьте в приглашении."
prompt.delegated: "{adviser} делает ход…"
note.delegated: Помощник заканчивает ход.
button.allow: Разрешить тренера
button.forbid: Без тренера
button.advice: 🎓 Совет
button.review: Разбор
button.more: Ещё ▸
button.threshold: "≥ {chance}%"
button.analysis: Анализ
button.analysis_enabled: "Анализ: выбор"
tooltip.next_adviser: Выслушать следующего в команде
tooltip.threshold: Скрывает оценки ниже этой
tooltip.analysis: Показывает, насколько ваш выбор зависит от каждой клетки

advice: "{adviser} советует: **{moves}** ({score}). {reason}"
advice.waiting: "{adviser} думает… Ваши часы стоят."
advice.fallback: "Нейросеть {reason}, поэтому советует бот."
advice.legend: ★ победа, = ничья, ↓ поражение.
advice.legend.estimates: Число — примерный шанс на успех. ★ победа, = ничья, ↓ поражение.
advice.legend.reply: Ответ заштрихован.
debate.waiting: 🗣 Обдумываю ваш выбор…
debate.agrees: "🗣 Поддерживаю ваш выбор ({score})."
debate.objects: "🗣 Возражаю ({score})."
debate.cpu.agrees: "🗣 Бот поддерживает ваш выбор ({score})."
debate.cpu.objects: "🗣 Бот возражает ({score})."
debate.better: "Лучше: **{moves}** ({score})."
debate.slower: "🗣 Ваш ход тоже выигрывает, но есть победа сразу: **{moves}**."
debate.reply: "Сильнейший ответ: **{moves}**."
heatmap: "🔥 Ключевые клетки: {cells}."
heatmap.cell: "{cell} (±{points})"
heatmap.uniform: 🔥 Ни одна клетка сильно не меняет оценку.
heatmap.waiting: 🔥 Анализирую ваш выбор…
heatmap.none_proposed: 🔥 Выберите ход, чтобы увидеть, от чего зависит оценка.
score.win: победа
score.draw: ничья
score.loss: поражение
score.estimate: "около {chance}%"

fallback_reason.illegal: не дала допустимого хода
fallback_reason.timeout: думала слишком долго
fallback_reason.cap: исчерпала лимит на сегодня
fallback_reason.unavailable: недоступна
llm.fallback: "🧠 Нейросеть {reason}, поэтому за {mark} сходил бот."
llm.comment: "🧠 {comment}"

reason.wins: "Замыкает {line}."
reason.traps: Оставляет соперника без хода.
reason.completes_line: "Замыкает {line} и проигрывает."
reason.uncovers_line: "Открывает сопернику {line}."
reason.draws: Заканчивает игру вничью.
reason.may_win: "Замыкает {line}, если там нет скрытого знака."
reason.allows_win: "Даёт сопернику замкнуть {line}."
reason.blocks: "Перекрывает {line}."
reason.forks: "Грозит замкнуть сразу {line} и {other}."
reason.threatens: "Грозит замкнуть {line}."
reason.stops_fork: "Снимает угрозу замкнуть сразу {line} и {other}."
reason.avoids_line: "Позволяет не замыкать {line}."
reason.wins_board: "Берёт малое поле, замыкая {line}."
reason.blocks_board: "Перекрывает {line}."
reason.no_safe_move: Не оставляет сопернику безопасного хода.
reason.forces_win: "Форсирует победу максимум за {turns}."
reason.misses_win: Даёт лишь ничью, хотя другой ход выигрывает.
reason.loses: "Форсированно проигрывает максимум за {turns}."
reason.delays_loss: "Держится дольше всего: максимум {turns}."
reason.only_defence: Любой другой ход проигрывает.
reason.holds_draw: Удерживает ничью.
reason.only_move: Это единственный возможный ход.
reason.builds: "Усиливает ваши знаки на {lines}."
reason.hinders: "Мешает знакам соперника на {lines}."
reason.opens_lines: "Стоит на {lines}."
reason.waits: Выжидает, ничем не угрожая.
count.turns: {one: "{count} ход", few: "{count} хода", many: "{count} ходов"}
count.lines: {one: "{count} открытой линии", few: "{count} открытых линиях", many: "{count} открытых линиях"}
line.row: "ряд {from}–{to}"
line.row.1: верхний ряд
line.row.2: средний ряд
line.row.3: нижний ряд
line.column: "столбец {from}–{to}"
line.column.1: левый столбец
line.column.2: средний столбец
line.column.3: правый столбец
line.falling: "диагональ {from}–{to}"
line.rising: "диагональ {from}–{to}"
line.within: "{line} (поле {board})"

review: "🔍 **Разбор: {game}**"
review.waiting: Разбираю ходы. Это займёт несколько секунд.
review.accuracy: "Точность {mark}: **{percent}%**"
review.decisive_turn: "Игру решил ход {turn}. {mark}: {moves}."
review.no_decisive_turn: Решающего хода не было.
review.missed: "Упущенные выигрыши, по ходам: {turns}."
review.missed.more: "Упущенные выигрыши, по ходам: {turns} и ещё {count}."
review.estimates: Игра слишком велика для полного расчёта, все оценки примерные.
review.better: "💡 Лучше: **{moves}** ({score}). {reason}"
review.missed_win: "💡 Упущен выигрыш: **{moves}**. {reason}"
review.is_decisive: ⚖️ Этот ход решил игру.
review.chances: "Шансы{estimate}: {chances}"
review.estimated: ", примерно"
review.chance: "{mark} {chance}%"
verdict.best: "✓ **Лучший ход** ({after})."
verdict.inaccurate: "? **Неточность**: {after}; при лучшем ходе — {before}."
verdict.slower: "? **Неточность**: всё ещё выигрывает, но упускает немедленную победу."
verdict.losing: "?? **Грубая ошибка**: {after}; при лучшем ходе — {before}."
link.review: 🔍 Разбор
link.refresh: ↻ Обновить
link.decisive_turn: ⚖️ Решающий ход

error.not_assisted: "Эта кнопка — для игрока с подходящим тренером. Выберите его в {/home} для следующей игры."
error.turn_delegated: Помощник уже делает этот ход.
error.consent_not_required: Отвечает тот, кого спросили.
error.multiple_augmentations: Укажите один вид помощи.
error.llm_not_configured: У этого бота нет нейросети. Выберите обычный уровень.
error.assistance_on_one_device: Советы видны только вам, поэтому на одном устройстве тренера нет. Выберите «Без помощи» или другого соперника.
error.match_unfinished: Разбор и повтор доступны, когда у игры есть результат.
error.review_requires_dm: "Здесь я не могу показать это только вам. Откройте игру через {/history} в личке."
error.chat_busy: Этот чат перегружен, поэтому я пропускаю часть запросов. Попробуйте через минуту или в личных сообщениях.
error.too_many_reviews: Я ещё разбираю другие ваши игры. Попробуйте, когда один из разборов будет готов.
error.review_queue_full: Сейчас разбирается много игр. Попробуйте через минуту.
