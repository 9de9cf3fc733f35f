# Translated by a language model from en/menus.yaml, which documents the entries.

field.theme: "🎨 Тема: **{value}**"
field.theme.button: 🎨 Тема
field.theme.list: "🎨 **Как должны выглядеть ваши картинки?**\nУ общего поля тема того, кто начал игру."
field.usualtheme: "🎨 Обычная тема: **{value}**"
field.usualtheme.button: 🎨 Обычная тема
field.usualtheme.list: 🎨 **Какая тема, если её не выбрали?**
theme.auto: Авто
theme.auto.hint: Тема сообщества, иначе «Неон».
theme.neon: Неон
theme.neon.hint: Светящиеся знаки на матовом стекле.
theme.regal: Корона
theme.regal.hint: Яркие цвета на чёрном.
theme.hyper: Гипер
theme.hyper.hint: Объёмные плитки на белом.
theme.misty: Дымка
theme.misty.hint: Мягкая глубина на светло-сером.
button.share: Повтор
link.share: 🎞 Повтор
replay.shared: {one: "🎞 **Повтор: {game}** · {count} ход", few: "🎞 **Повтор: {game}** · {count} хода", many: "🎞 **Повтор: {game}** · {count} ходов"}
alt.replay: "Повтор игры, ход за ходом. {ending}"
alt.stats: "Карточка результатов. Побед: {wins}, ничьих: {draws}, поражений: {losses}."
alt.trend: "График рейтинга в игре «{game}», от {from} до {to}."
alt.leaderboard: "Диаграмма лучших рейтингов в игре «{game}»: {ratings}."

stats.totals: "**Победы {wins} · Поражения {losses} · Ничьи {draws}**"
stats.owner: "Статистика: {player}"
stats.people: "Люди: {wins} В, {losses} П, {draws} Н"
stats.cpu: "Бот, {level}: {wins} В, {losses} П, {draws} Н"
stats.augmented: "С тренером, отдельно: {wins} В, {losses} П, {draws} Н"
stats.streak: {one: "Серия: {count} победа · Рекорд: {best}", few: "Серия: {count} победы · Рекорд: {best}", many: "Серия: {count} побед · Рекорд: {best}"}
stats.confirm: "{player}, обнулить все ваши результаты и серии? Отменить это нельзя."
stats.recent_outcomes: "Форма, новые в конце: {outcomes}"
stats.ratings: "**Рейтинги**{legend}\n{ratings}"
stats.provisional: " (? — предварительный)"
stats.rating: "{game} {rating}"
stats.opponents: "**Личные встречи**\n{opponents}"
stats.opponent: "{opponent}: {wins} В, {losses} П, {draws} Н"
stats.anonymous: Вы играете как Аноним, без статистики. Показан ваш основной профиль.
outcome_icon.won: 🟢
outcome_icon.lost: 🔴
outcome_icon.drew: ⚪️
outcome_icon.hosted: 📱

link.back: ↩ Назад
link.home: 🏠 Главная
link.first: ⏮
link.previous: ◀
link.next: ▶
link.last: ⏭
link.open: 🔒 Открыть
link.retry: ✏️ Повторить
link.play: ▶ Новая игра
link.leaderboard: 🏆 Лидеры
link.player: 📊 Статистика
link.history: 📜 История
link.personas: 🎭 Профили
link.games: ♟ Мои игры
link.settings: ⚙️ Настройки
link.friend: 👤 Указать друга
link.persona.new: ➕ Новый профиль
link.persona.community: ➕ Только здесь
link.persona.global: ➕ Везде
link.persona.delete: 🗑 Удалить
link.cancel: Нет, оставить
link.delete: Да, удалить
link.reset: Сбросить счёт
link.scores.cancel: Оставить
link.scores.reset: Да, сбросить
link.find: 🔍 Найти игрока
link.block: 🚫 Заблокировать
link.block.someone: 🚫 Заблокировать…
link.game: 🎲 Другая игра
link.community_scope: 🏘 Это сообщество
link.global_scope: 🌍 Все
link.all_games: 🔒 Все мои игры
link.blocked: 🚫 Чёрный список
link.privacy: 🔒 Приватность
link.community: 🛡 Сообщество
link.remove: "✖ {item}"
link.erase: 🗑 Удалить данные
link.erase.confirm: Да, удалить всё
link.export: 📄 Выгрузить данные
link.channels: 📍 Где
link.allow_channel: ➕ Разрешить здесь
link.all_channels: Везде
link.roles: 👥 Кто
link.role: ➕ Разрешить роль
link.members: Все участники
link.admins: Только админы
accessible_label.first: В начало
accessible_label.previous: Назад
accessible_label.next: Вперёд
accessible_label.last: В конец
text_prompt.friend: "Введите имя или @имя"
text_prompt.find: "Введите имя или @имя"
text_prompt.block: "Введите имя или @имя"
text_prompt.newuser: Введите имя не длиннее 24 символов
page_number: "Страница {page} из {page_count}"
note.chat_busy: "Чат загружен, меню появится через {wait}. В личке меню работают быстрее."
private_menu_link: 🔒 Это только для вас. Нажмите «Открыть» или отправьте команду мне в личку.

home: 🏠 **Главная**
home.greeting: "Привет! Я играю в крестики-нолики и похожие игры и веду счёт, когда вы играете с друзьями. {/help} покажет команды."
home.changed: ⚠️ Ваш выбор изменился. Проверьте его и нажмите «Новая игра».
home.player: "👤 Вы играете как {player}"

field.current: "Сейчас: {value}"
field.hint: " · {hint}"
field.game: "🎲 Игра: **{value}**"
field.game.button: 🎲 Игра
field.game.list: 🎲 **Какая игра?**
field.opponent: "🆚 Соперник: **{value}**"
field.opponent.button: 🆚 Соперник
field.opponent.list: "🆚 **С кем сыграете?**\nПриглашение — это ссылка или код для друга на любой платформе."
field.side: "🚦 Очередь: **{value}**"
field.side.button: 🚦 Очередь
field.side.list: 🚦 **Когда вы ходите?**
field.clock: "⏱ Часы: **{value}** на ход"
field.clock.button: ⏱ Часы
field.clock.list: "⏱ **Сколько времени на ход?**\nЕсли день, я напомню, когда будет ваш ход."
field.quick: "⚡ Быстрый ход: **{value}** · Ход в одно нажатие, без подтверждения."
field.quick.button: "⚡ Быстрый ход: {value}"
field.pictures: "🖼 Картинки: **{value}** · Без них поле — это кнопки и текст."
field.pictures.button: "🖼 Картинки: {value}"
field.listed: "🌍 Имя в топе: **{value}** · Показывает ваше имя в общей таблице лидеров."
field.listed.button: "🌍 Имя в топе: {value}"
field.challengers: "🥊 Кто может вас вызвать: **{value}**"
field.challengers.button: 🥊 Вызовы
field.challengers.list: "🥊 **Кто может вызвать вас по имени?**\nОткрытый вызов вы можете принять всегда."
field.language: "🗣 Язык: **{value}**"
field.language.button: 🗣 Язык
field.language.list: "🗣 **На каком языке с вами говорить?**\n«Авто» — как в вашем приложении. Общее поле следует языку сообщества."
field.boardlanguage: "🗣 Язык общих игр: **{value}**"
field.boardlanguage.button: 🗣 Язык
field.boardlanguage.list: "🗣 **На каком языке показывать игры, которые здесь видят все?**\n«Авто» — язык сервера, а если его нет, язык того, кто начал игру."
field.cooldown: "⏳ Пауза: **{value}**"
field.cooldown.button: ⏳ Пауза
field.cooldown.list: "⏳ **Сколько участнику ждать, прежде чем начать новую игру?**\nПрисоединяться можно без паузы."
field.usualgame: "🎲 Обычная игра: **{value}**"
field.usualgame.button: 🎲 Обычная игра
field.usualgame.list: 🎲 **Какая игра, если её не выбрали?**
field.usualclock: "⏱ Обычные часы: **{value}** на ход"
field.usualclock.button: ⏱ Обычные часы
field.usualclock.list: ⏱ **Сколько времени на ход, если часы не выбрали?**
opponent.friend: "👤 {name}"
opponent.invitee: 🔗 Пригласить друга
opponent.anyone: 👥 Любой здесь
opponent.cpu: "🤖 Бот, {level}"
opponent.device: 📱 Одно устройство
side.first: Начинаю я
side.second: Отвечаю
side.random: Жребий
challengers.everyone: Все
challengers.opponents: Прошлые соперники
challengers.nobody: Никто
value.on: вкл
value.off: выкл
value.none: Нет
value.automatic: Авто

personas: "🎭 **Профили**\nВаш основной профиль — {account}. Можно завести ещё до {max} со своей статистикой. Аноним играет без неё."
personas.universes: Новый профиль действует на этом сервере (в этой группе) или везде.
personas.elsewhere: Профили других серверов и групп доступны там же или в личке.
personas.delete: 🗑 **Какой профиль удалить?**
personas.confirm: "🗑 Удалить профиль {name} ({universe}) со статистикой, рейтингами и историей? Отменить это нельзя."
universe.everywhere: везде

history: "📜 **История** · {player}"
history.game: "{number}. {outcome} · {game} {opponents} · {date}"
history.versus: "— {opponents}"
history.cpu: "Бот, {level}"
history.device: на одном устройстве
history.date: "02.01.2006"
history.change: "{line} · {rating} ({change})"
history.open: Нажмите номер, чтобы посмотреть игру.
history.empty: Законченных игр пока нет. Начните игру с главной.
outcome.won: 🟢 Победа
outcome.lost: 🔴 Проигрыш
outcome.drew: ⚪️ Ничья
outcome.hosted: 📱 Сыграно
replay.start: {one: "**Начало.** Впереди {count} ход.", few: "**Начало.** Впереди {count} хода.", many: "**Начало.** Впереди {count} ходов."}
replay.unplayed: Не сделано ни одного хода.
replay.turn: "**Ход {turn} из {turns}**"
replay.move: "{turn} · {player} ({mark}): {moves}"
replay.live: Остальные ещё играют.

leaderboard.community: "🏆 **{game}** · это сообщество"
leaderboard.global: "🏆 **{game}** · все"
leaderboard.line: "{rank} {player} · **{rating}** · {wins}В {losses}П {draws}Н"
leaderboard.rank: "{rank}."
leaderboard.you: "**Вы**"
leaderboard.hidden: (имя скрыто)
leaderboard.own: "С рейтингом {rating} у вас **место {rank}** из {players}."
leaderboard.empty: Рейтинга пока ни у кого нет. Доиграйте рейтинговую партию с человеком, и вы появитесь здесь вдвоём.
leaderboard.unranked: У вас пока нет места. Чтобы получить его, доиграйте рейтинговую партию с человеком.
leaderboard.provisional: Рейтинг с ? — предварительный и стоит ниже устоявшихся.
leaderboard.opt_in: "Имена здесь скрыты, пока не включить «Имя в топе» в {/settings}."
leaderboard.games: 🏆 **Лидеры какой игры?**

games: ♟ **Ваши текущие игры**
games.this_chat: ♟ **Ваши игры в этом чате**
games.open: "{number}. {game} · ждём соперника"
games.challenge: "{number}. {game} {opponents} · не начата"
games.your_turn: "{number}. {game} {opponents} · **ваш ход**"
games.their_turn: "{number}. {game} {opponents} · ход соперника"
games.relocate_hint: Нажмите номер, чтобы перенести поле в конец чата.
games.empty: Игр нет. Начните игру с главной.

settings: ⚙️ **Настройки**
blocked: "🚫 **Чёрный список**\nЭти люди не могут вызывать вас и входить в ваши игры. О блокировке я им не сообщаю."
blocked.unnamed: "Игрок …{id}"
blocked.none: Вы никого не заблокировали.
blocked.some: "В списке: {count} из {max}. Нажмите имя, чтобы разблокировать."

community: "🛡 **Настройки сообщества**\nДействуют для всех на этом сервере или в этой группе."
community.more: " и ещё {count}"
community.remove: Нажмите пункт, чтобы убрать его. Пустой список разрешает всё.
channels: "📍 **Где можно играть?**\nЧтобы разрешить канал или тему, откройте там {/settings}. Максимум: {max}."
channels.line: "📍 Где: **{value}**"
channels.all: Везде
roles: "👥 **Кто может играть?**\nАдмины могут всегда."
roles.limit: "Можно разрешить до {max} ролей."
roles.line: "👥 Кто: **{value}**"
roles.all: Все участники
roles.admins: Только админы
roles.some: "Админы и {roles}"
link.recent: "🕘 Недавние соперники"
recent.block: "🚫 **Кого заблокировать?**"
recent.challenge: "🆚 **С кем сыграть ещё раз?**"
recent.empty: "Вы ещё ни с кем не играли."
blocked.unknown: "⚠️ Я не знаю никого с именем {name}. Блокировка сработает, только если это точное имя пользователя."
personas.mark: "Профиль всегда отмечен знаком 🎭, и я не упоминаю его в уведомлениях."
home.anonymous: "⚠️ В чате видно, что вы пишете, поэтому начинайте игры из этого меню. Некоторые приложения всё же показывают, кто начал игру; приглашение из личного чата скрывает и это. Где ваше имя уже видно, вы играете под ним."
note.named_anonymous: "В этом вызове указано ваше имя, так что анонимом остаться не выйдет. Нажмите ещё раз, чтобы играть под своим именем."
error.anonymous_command: "Здесь все видят, кто отправил команду, и анонимом вы бы не остались. Начните игру из {/home}: ваш выбор сохранён."
error.anonymous_in_public: "Это меню видят все, и анонимом вы бы не остались. Начните из меню, которое видно только вам, или в личном чате со мной."
error.unknown_name: "Я не знаю никого с именем {detail}. Введите имя так, как оно показано, или `@name`."
error.ambiguous_name: "Игроков с именем {detail} несколько. Введите `@name` или выберите в списке «Недавние соперники»."
error.opponent_unavailable: "Здесь этого игрока вызвать нельзя. Отправьте {/invite}, чтобы получить ссылку."
error.persona_stats: "Статистику профиля видит только его владелец."
