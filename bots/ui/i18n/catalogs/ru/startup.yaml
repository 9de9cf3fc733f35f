# Translated by a language model from en/startup.yaml, which documents the entries.

language: Русский

name.anonymous: "**Аноним**"
name.former_player: бывший игрок
name.cpu: Бот

game.classic.name: Крестики-нолики
game.misere.name: Поддавки
game.wild.name: Джокер
game.vanishing.name: Исчезающие
game.morris.name: Мельница
game.stacks.name: Матрёшки
game.siege.name: Осада
game.phantom.name: Фантом
game.trio.name: Трио
game.gomoku.name: Гомоку
game.pairs.name: Пары
game.ultimate.name: Ультимейт
game.four.name: Четыре

level.easy: лёгкий
level.medium: средний
level.hard: сложный
level.perfect: идеальный
level.strongest: сильнейший
level.model: нейросеть

leaderboard.global_keywords: все общий мир

command.home: Выбор игры и всё остальное
command.games: Ваши текущие игры и возврат поля
command.history: Просмотр прошлых игр
command.leaderboard: Лучшие игроки здесь или везде
command.leaderboard.game: Игра, если не последняя выбранная
command.settings: Ваши настройки и настройки сообщества
command.privacy: Посмотреть, выгрузить или удалить ваши данные
command.play: Сыграть с другом или с ботом
command.play.opponent: Кого вызвать
command.play.level: Сыграть с ботом этого уровня
command.play.game: В какую игру играть
command.play.side: Начинаете вы или соперник
command.play.clock: Сколько длится ход
command.play.coach: Как помогает помощник, если не как в прошлый раз
command.play.augmentor: Кто вам помогает
command.play.context_menu: Вызвать на игру
command.invite: Пригласить кого угодно с любой платформы по ссылке или коду
command.join: Принять приглашение
command.join.code: Код, который вам прислали
command.stats: Победы, поражения, ничьи и серии
command.stats.player: Чья статистика, если не ваша
command.rules: Как играть
command.rules.game: Какую игру объяснить
command.help: Команды, игры и уровни бота
