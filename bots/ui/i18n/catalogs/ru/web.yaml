# Translated by a language model from en/web.yaml, which documents the entries.

web.rooms: Комнаты
web.dm: Личка с ботом
web.dm.short: Личка
web.dm.title: Только вы и бот
web.dm.intro: Откройте меню игр и соперников или выберите уровень, чтобы сыграть с ботом.
web.lobby: Общая комната
web.lobby.short: Общая
web.lobby.title: Все на этой странице
web.lobby.intro: Бросьте вызов и примите его из другого окна или нажмите своё имя вверху, чтобы сменить игрока.
web.unread: (не прочитано)
web.switch: Сменить игрока
web.switch.named: "{name}: сменить игрока"
web.suggestions: Подсказки
web.message: Сообщение
web.message.hint: "Команды: /"
web.send: Отправить
web.cancel: Отмена
web.start: Начать
web.name.title: Кто играет?
web.name.label: Выберите имя. Под ним сохранятся ваши результаты.
web.name.hint: Имя закрепится за этим браузером. Чтобы войти в другом, нажмите на своё имя и получите ссылку.
web.name.blank: в имени нужна буква, цифра или эмодзи
web.name.long: имя не длиннее 32 символов
web.name.reserved: так зовут бота
web.name.taken: имя занято в другом браузере. Войдите по ссылке или смените имя
web.name.too_many: слишком много новых имён. Повторите через минуту
web.name.invalid_link: ссылка устарела или уже использована
web.link.create: Войти как «{name}» в другом браузере
web.link.hint: Откройте эту ссылку в другом браузере. Она сработает один раз в течение 15 минут. Кто её откроет, войдёт под вашим именем, поэтому не делитесь ею.
web.link.opened: По этой ссылке вы войдёте как «{name}». Продолжайте, только если это ваше имя.
web.link.admin: Игрок с именем, которое вы сейчас выберете, станет администратором общей комнаты.
web.link.failed: Не удалось создать ссылку. Попробуйте ещё раз.
web.rate_limited: Слишком много сообщений подряд. Подождите секунду и повторите.
web.reply.long: Ответ не длиннее 100 символов.
web.private: "{name} · видно только вам"
web.downloading: "Скачиваю {name}"
web.reconnecting: Бот недоступен. Переподключаюсь…
web.copy: Копировать ссылку
web.copy.done: Скопировано
web.copy.failed: Не скопировано
