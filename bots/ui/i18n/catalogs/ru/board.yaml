# Translated by a language model from en/board.yaml, which documents the entries.

mark.1: X
mark.2: O
mark.3: △
color.1: 🔵
color.2: 🔴
color.3: 🟠
turn_order.1: начинает
turn_order.2: ходит вторым номером
turn_order.3: ходит третьим номером
size.1: "малый {mark}"
size.2: "средний {mark}"
size.3: "большой {mark}"
cell_label.exclusive.1: x·
cell_label.exclusive.2: o·
move.place: "{to}"
move.from_to: "{from} → {to}"
move.piece: "{piece} → {to}"
list.and: " и "
cell.0: слева вверху
cell.1: вверху
cell.2: справа вверху
cell.3: слева
cell.4: в центре
cell.5: справа
cell.6: слева внизу
cell.7: внизу
cell.8: справа внизу

name.fallback: Игрок
name.guest.1: "**Гость**"
name.guest.2: "**Гость 2**"
name.with_universe: "{name} ({universe})"
board.title: "**{game}** · {rule}"

challenge.named: "{invitee}, {challenger} вызывает вас на игру."
challenge.open: "{challenger} ищет соперника. Присоединиться может любой."
challenge.settings: "{challenger} играет за {mark} и {turn_order}. Время на ход: {clock}. Срок вызова: {wait}."
challenge.invitation: "{challenger} приглашает друга сыграть из лички. Отправьте ссылку или код; сработает один раз.\n{join_methods}"
challenge.waiting: "{challenger} приглашает друзей сыграть."
challenge.link: "🔗 {link}"
challenge.code: "🔑 `/join {code}` мне в личку"
inline.title: "Вызов: {game}"
inline.description: "{rule} {clock} на ход."

time.seconds: {one: "{count} секунда", few: "{count} секунды", many: "{count} секунд"}
time.minutes: {one: "{count} минута", few: "{count} минуты", many: "{count} минут"}
time.hours: {one: "{count} час", few: "{count} часа", many: "{count} часов"}
time.days: {one: "{count} день", few: "{count} дня", many: "{count} дней"}
time_left.seconds: "{count} с"
time_left.minutes: "{count} мин"
time_left.hours: "{count} ч"

rating.provisional: "{points}?"
rating.change: "{player} {rating} ({change})"
rating.line: "📈 {changes}"

notice.reminder: "⏰ {player}, ваш ход в игре «{game}», осталось {time_left}. {/games} вернёт поле."
notice.started: "🔔 {player}, ваша игра «{game}» началась."
notice.left: Вы освободили своё место.
notice.relocated: "Игра «{game}» продолжается в более новом сообщении."

seat.taken: "{color} {mark}: {player}"
seat.invited: "{color} {mark}: {player}, ждём ответа"
seat.open: "{color} {mark}: свободно"

board.person: "{player} ({mark})"
board.cpu: "{player} ({mark}, {level})"
board.versus: "{first} — {second}"
board.score.cpu: "Вы {wins} · Бот {losses} · Ничьи {draws}"
board.score.people: "{first} {wins} · {second} {losses} · Ничьи {draws}"
board.reserve: "Запас: {reserve}"
board.next: "Далее: {color} {player} ({mark})"
board.then: "Затем: {color} {player} ({mark})"
board.reserve_count: "{next}, в запасе {count}"
board.draw_offer: "{player} предлагает ничью."
board.discovered: "Найден знак: {cell}. {turn}"
board.turn: "{augmentation} · Ходит {player} ({mark}): {prompt}"
board.thinking: Бот думает…
board.clock: "{bar} {time_left}"
board.rematch: "{player} хочет сыграть ещё. {other}, нажмите «Ещё раз», чтобы согласиться."

prompt.cell: выберите клетку.
prompt.cells: "выберите клетки ({count})."
prompt.column: выберите столбец.
prompt.zone: выберите зону.
prompt.from: выберите фишку для хода.
prompt.cell_or_piece: выберите клетку или фишку.
prompt.to: "перенесите фишку ({from}) на зелёную клетку."
prompt.incomplete: "{moves} и ещё одна клетка."
prompt.complete: "{moves}?"
prompt.private_view: нажмите «Моё поле».
prompt.wait: дождитесь хода.

elimination.time: "{player} ({mark}): время вышло."
elimination.resignation: "{player} ({mark}) сдаётся."
elimination.leaving: "{player} ({mark}) покидает чат."

ending.line: "🏆 {winner} собирает линию и побеждает!"
ending.losing_line: "🏆 Побеждает {winner}: {loser} замыкает линию."
ending.blockade: "🏆 Побеждает {winner}: {loser} остаётся без хода."
ending.forfeit: "🏳️ Побеждает бот: людей в игре не осталось."
ending.time: "⏰ Побеждает {winner}: {loser} не успевает сходить."
ending.resignation: "🏳️ Побеждает {winner}: {loser} сдаётся."
ending.leaving: "🚪 Побеждает {winner}: {loser} покидает чат."
ending.draw: 🤝 Ничья.
ending.repetition: "🤝 Ничья: позиция повторилась трижды."
ending.agreed: 🤝 Ничья по соглашению.
ending.too_long: "🤝 Ничья: сделано 1000 ходов."
ending.declined: "{host}, {invitee} отклоняет ваш вызов."
ending.withdrawn: "{host} отзывает вызов."
ending.lapsed: "{host}, ваш вызов истёк без ответа."
ending.called_off: Игра отменена без результата.
ending.unreachable: "Игра завершилась без результата: мне больше не удавалось показать доску. Никто не проиграл."

extension.outage: "⏳ {player} получает больше времени: я был недоступен или произошёл сбой."
extension.connection: "⏳ {player} получает больше времени: нажатия могли до меня не дойти."
extension.board: "⏳ {player} получает больше времени: мне не удалось показать доску."

alt.board: "Поле по строкам: {rows}."
alt.free: свободно
alt.proposed: выбрано
alt.line: "Линия: {from} – {to}."
alt.size: "Поле, столбцов: {columns}, строк: {rows}; a1 слева вверху."
alt.last_move: Последний ход
alt.proposal: Выбрано
alt.vanishing: исчезает
alt.selected: поднято
alt.target: доступно
alt.terrain.1: "только для {mark}"
alt.terrain.2: закрыто
alt.terrain.3: липко
alt.terrain.4: скрыто

button.join: Играть
button.decline: Отклонить
button.withdraw: Отозвать
button.accept: Сходить
button.resign: Сдаться
button.restart: Заново
button.impulses: Импульсы
button.cpu: "Бот за {mark}"
button.back: Назад
button.tips: Фишки
button.draw: Ничья?
button.accept_draw: Принять ничью
button.look: Моё поле
button.again: Ещё раз
button.reset: Сбросить счёт
button.confirm: Да, сбросить
button.keep: Оставить

note.proposed: "Выбрано: {moves}. Нажмите «Сходить»."
note.next: "Теперь: {prompt}"
note.zoomed: Дождитесь новых кнопок. Ваши часы тоже подождут.
note.played: "Ход сделан: {moves}."
note.discovered: "Там знак соперника: {cell}. Выберите снова."
note.reserve: "Ваш запас: {reserve}"
note.draw_offered: Вы предложили ничью. Предложение действует до хода соперника.
note.resign: Нажмите «Сдаться» ещё раз, чтобы закончить игру. Это засчитается как поражение.
note.rematch_offered: Вы предложили сыграть ещё. Игра начнётся, когда все нажмут «Ещё раз».
note.impulses: "Ваши импульсы: **{first}** и **{second}**. Правил они не меняют: это тайные кости, которые видите только вы, чтобы игру было труднее предугадать."
impulse.subtle: Тонкий
impulse.basic: Простой
impulse.rare: Редкий
impulse.common: Обычный
