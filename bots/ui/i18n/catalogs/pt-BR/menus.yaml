# Translated by a language model from en/menus.yaml, which documents the entries.

field.theme: "🎨 Tema: **{value}**"
field.theme.button: 🎨 Tema
field.theme.list: "🎨 **Como você quer suas imagens?**\nUm tabuleiro compartilhado usa o tema de quem começou a partida."
field.usualtheme: "🎨 Tema padrão: **{value}**"
field.usualtheme.button: 🎨 Tema padrão
field.usualtheme.list: 🎨 **Qual tema para quem não escolhe nenhum?**
theme.auto: Automático
theme.auto.hint: O da comunidade ou, senão, Neon.
theme.neon: Neon
theme.neon.hint: Marcas luminosas em vidro fosco.
theme.regal: Real
theme.regal.hint: Cores fortes sobre preto.
theme.hyper: Hiper
theme.hyper.hint: Blocos em relevo sobre branco.
theme.misty: Névoa
theme.misty.hint: Profundidade suave sobre cinza-claro.
button.share: Replay
link.share: 🎞 Replay
replay.shared: {one: "🎞 **Replay: {game}** · {count} lance", other: "🎞 **Replay: {game}** · {count} lances"}
alt.replay: "Um replay da partida, lance a lance. {ending}"
alt.stats: "Cartão de resultados. Vitórias: {wins}, empates: {draws}, derrotas: {losses}."
alt.trend: "Gráfico do rating em {game}, de {from} a {to}."
alt.leaderboard: "Gráfico dos melhores ratings em {game}: {ratings}."

stats.totals: "**Vitórias {wins} · Derrotas {losses} · Empates {draws}**"
stats.owner: "Resultados de {player}"
stats.people: "Pessoas: {wins} V, {losses} D, {draws} E"
stats.cpu: "CPU {level}: {wins} V, {losses} D, {draws} E"
stats.augmented: "Com treinador, à parte: {wins} V, {losses} D, {draws} E"
stats.streak: {one: "Sequência: {count} vitória · Melhor: {best}", other: "Sequência: {count} vitórias · Melhor: {best}"}
stats.confirm: "{player}, zerar todos os seus resultados e sequências? Não dá para desfazer."
stats.recent_outcomes: "Últimas, da mais antiga: {outcomes}"
stats.ratings: "**Ratings**{legend}\n{ratings}"
stats.provisional: " (? é provisório)"
stats.rating: "{game} {rating}"
stats.opponents: "**Confrontos**\n{opponents}"
stats.opponent: "{opponent}: {wins} V, {losses} D, {draws} E"
stats.anonymous: Você joga como Anônimo, que não tem resultados. Estes são os do seu nome.
outcome_icon.won: 🟢
outcome_icon.lost: 🔴
outcome_icon.drew: ⚪️
outcome_icon.hosted: 📱

link.back: ↩ Voltar
link.home: 🏠 Início
link.first: ⏮
link.previous: ◀
link.next: ▶
link.last: ⏭
link.open: 🔒 Abrir
link.retry: ✏️ Tentar de novo
link.play: ▶ Nova partida
link.leaderboard: 🏆 Ranking
link.player: 📊 Resultados
link.history: 📜 Histórico
link.personas: 🎭 Perfis
link.games: ♟ Partidas
link.settings: ⚙️ Ajustes
link.friend: 👤 Escolher alguém
link.persona.new: ➕ Novo perfil
link.persona.community: ➕ Para cá
link.persona.global: ➕ Global
link.persona.delete: 🗑 Apagar um
link.cancel: Não, manter
link.delete: Sim, apagar
link.reset: Zerar placar
link.scores.cancel: Manter
link.scores.reset: Sim, zerar
link.find: 🔍 Buscar alguém
link.block: 🚫 Bloquear
link.block.someone: 🚫 Bloquear alguém
link.game: 🎲 Outro jogo
link.community_scope: 🏘 Esta comunidade
link.global_scope: 🌍 Global
link.all_games: 🔒 Ver todas
link.blocked: 🚫 Bloqueios
link.privacy: 🔒 Privacidade
link.community: 🛡 Comunidade
link.remove: "✖ {item}"
link.erase: 🗑 Apagar meus dados
link.erase.confirm: Sim, apagar tudo
link.export: 📄 Exportar dados
link.channels: 📍 Onde
link.allow_channel: ➕ Permitir este
link.all_channels: Em qualquer lugar
link.roles: 👥 Quem
link.role: ➕ Permitir um cargo
link.members: Qualquer membro
link.admins: Só admins
accessible_label.first: Para o início
accessible_label.previous: Anterior
accessible_label.next: Próximo
accessible_label.last: Para o fim
text_prompt.friend: "Digite o nome ou @nome da pessoa"
text_prompt.find: "Digite o nome ou @nome da pessoa"
text_prompt.block: "Digite o nome ou @nome da pessoa"
text_prompt.newuser: Digite um nome de até 24 caracteres
page_number: "Página {page} de {page_count}"
note.chat_busy: "Este chat está cheio: o menu chega em {wait}. Os menus são mais rápidos no meu privado."
private_menu_link: 🔒 Isto é só para você. Toque em Abrir, ou mande o comando no meu privado.

home: 🏠 **Início**
home.greeting: "Olá! Eu jogo o jogo da velha e seus parentes, e marco o placar quando você joga com a turma. {/help} lista os comandos."
home.changed: ⚠️ Suas escolhas tinham mudado. Confira e toque em Nova partida.
home.player: "👤 Jogando como {player}"

field.current: "Agora: {value}"
field.hint: " · {hint}"
field.game: "🎲 Jogo: **{value}**"
field.game.button: 🎲 Jogo
field.game.list: 🎲 **Qual jogo?**
field.opponent: "🆚 Oponente: **{value}**"
field.opponent.button: 🆚 Oponente
field.opponent.list: "🆚 **Contra quem você joga?**\nUm convite é um link ou código para alguém em qualquer plataforma."
field.side: "🚦 Ordem: **{value}**"
field.side.button: 🚦 Ordem
field.side.list: 🚦 **Quando você joga?**
field.clock: "⏱ Relógio: **{value}** por jogada"
field.clock.button: ⏱ Relógio
field.clock.list: "⏱ **Quanto tempo por jogada?**\nCom um dia, eu aviso quando for sua vez."
field.quick: "⚡ Jogada rápida: **{value}** · Um toque joga, sem Aceitar."
field.quick.button: "⚡ Rápida: {value}"
field.pictures: "🖼 Imagens: **{value}** · Sem elas, os tabuleiros são botões e texto."
field.pictures.button: "🖼 Imagens: {value}"
field.listed: "🌍 Nome global: **{value}** · Mostra seu nome no ranking global."
field.listed.button: "🌍 Nome global: {value}"
field.challengers: "🥊 Quem pode desafiar você: **{value}**"
field.challengers.button: 🥊 Desafios
field.challengers.list: "🥊 **Quem pode desafiar você pelo nome?**\nVocê sempre pode entrar num desafio aberto."
field.language: "🗣 Idioma: **{value}**"
field.language.button: 🗣 Idioma
field.language.list: "🗣 **Em que idioma falo com você?**\nAutomático segue o seu app. Um tabuleiro compartilhado segue a comunidade."
field.boardlanguage: "🗣 Idioma dos tabuleiros: **{value}**"
field.boardlanguage.button: 🗣 Idioma
field.boardlanguage.list: "🗣 **Qual idioma para os tabuleiros que todos veem aqui?**\nAutomático usa o do servidor ou, senão, o de quem começa a partida."
field.cooldown: "⏳ Intervalo: **{value}**"
field.cooldown.button: ⏳ Intervalo
field.cooldown.list: "⏳ **Quanto um membro espera para começar outra partida?**\nPara entrar numa, nunca há espera."
field.usualgame: "🎲 Jogo padrão: **{value}**"
field.usualgame.button: 🎲 Jogo padrão
field.usualgame.list: 🎲 **Qual jogo para quem não escolhe nenhum?**
field.usualclock: "⏱ Relógio padrão: **{value}** por jogada"
field.usualclock.button: ⏱ Relógio padrão
field.usualclock.list: ⏱ **Quanto tempo por jogada para quem não escolhe relógio?**
opponent.friend: "👤 {name}"
opponent.invitee: 🔗 Convidar alguém
opponent.anyone: 👥 Qualquer um aqui
opponent.cpu: "🤖 CPU {level}"
opponent.device: 📱 Um aparelho
side.first: Primeiro
side.second: Depois
side.random: Sorteio
challengers.everyone: Qualquer pessoa
challengers.opponents: Quem já enfrentei
challengers.nobody: Ninguém
value.on: sim
value.off: não
value.none: Nenhum
value.automatic: Automático

personas: "🎭 **Perfis**\nAlém de {account}, você pode ter até {max} perfis, cada um com seus resultados. Anônimo joga sem registro."
personas.universes: Um perfil novo é para este servidor ou grupo, ou global.
personas.elsewhere: Os de outros servidores e grupos podem ser usados lá, ou no meu privado.
personas.delete: 🗑 **Qual perfil você quer apagar?**
personas.confirm: "🗑 Apagar {name} ({universe}), com resultados, ratings e histórico? Não dá para desfazer."
universe.everywhere: global

history: "📜 **Histórico** · {player}"
history.game: "{number}. {outcome} · {game} {opponents} · {date}"
history.versus: "vs {opponents}"
history.cpu: "CPU {level}"
history.device: em um aparelho
history.date: "02/01/2006"
history.change: "{line} · {rating} ({change})"
history.open: Toque num número para rever a partida.
history.empty: Ainda não há partidas concluídas. Comece uma no Início.
outcome.won: 🟢 Vitória
outcome.lost: 🔴 Derrota
outcome.drew: ⚪️ Empate
outcome.hosted: 📱 Jogada
replay.start: {one: "**O início.** Segue {count} lance.", other: "**O início.** Seguem {count} lances."}
replay.unplayed: Nenhuma jogada foi feita.
replay.turn: "**Lance {turn} de {turns}**"
replay.move: "{turn} · {player} ({mark}): {moves}"
replay.live: Os outros ainda estão jogando.

leaderboard.community: "🏆 **{game}** · esta comunidade"
leaderboard.global: "🏆 **{game}** · global"
leaderboard.line: "{rank} {player} · **{rating}** · {wins}V {losses}D {draws}E"
leaderboard.rank: "{rank}."
leaderboard.you: "**Você**"
leaderboard.hidden: (nome oculto)
leaderboard.own: "Com {rating} você está na **posição {rank}** de {players}."
leaderboard.empty: Ninguém tem rating ainda. Termine uma partida valendo rating contra uma pessoa e vocês aparecem aqui.
leaderboard.unranked: Você ainda não tem posição. Termine uma partida valendo rating contra uma pessoa para ter.
leaderboard.provisional: Um rating com ? é provisório, e fica abaixo dos definitivos.
leaderboard.opt_in: "Aqui os nomes ficam ocultos até ativar Nome global em {/settings}."
leaderboard.games: 🏆 **Ranking de qual jogo?**

games: ♟ **Suas partidas em andamento**
games.this_chat: ♟ **Suas partidas neste chat**
games.open: "{number}. {game} · aguardando oponente"
games.challenge: "{number}. {game} {opponents} · não começou"
games.your_turn: "{number}. {game} {opponents} · **sua vez**"
games.their_turn: "{number}. {game} {opponents} · aguardando"
games.relocate_hint: Toque num número para trazer o tabuleiro ao fim do chat.
games.empty: Não há nenhuma. Comece uma no Início.

settings: ⚙️ **Ajustes**
blocked: "🚫 **Pessoas bloqueadas**\nElas não podem desafiar você nem entrar nas suas partidas, e eu não conto que foram bloqueadas."
blocked.unnamed: "Conta …{id}"
blocked.none: Você não bloqueou ninguém.
blocked.some: "Bloqueios: {count} de {max}. Toque num nome para desbloquear."

community: "🛡 **Ajustes da comunidade**\nValem para todos neste servidor ou grupo."
community.more: " e mais {count}"
community.remove: Toque em um para tirar da lista. Uma lista vazia permite tudo.
channels: "📍 **Onde se pode jogar?**\nPara permitir um canal ou tópico, abra {/settings} nele. Cabem até {max}."
channels.line: "📍 Onde: **{value}**"
channels.all: Em qualquer lugar
roles: "👥 **Quem pode jogar?**\nAdmins sempre podem."
roles.limit: "Você pode permitir até {max} cargos."
roles.line: "👥 Quem: **{value}**"
roles.all: Qualquer membro
roles.admins: Só admins
roles.some: "Admins e {roles}"
link.recent: "🕘 Rivais recentes"
recent.block: "🚫 **Quem você quer bloquear?**"
recent.challenge: "🆚 **Com quem você quer jogar de novo?**"
recent.empty: "Você ainda não jogou com ninguém."
blocked.unknown: "⚠️ Não conheço ninguém como {name}. O bloqueio só funciona se esse for o nome de usuário exato."
personas.mark: "Um perfil sempre aparece com 🎭, e eu nunca o menciono."
home.anonymous: "⚠️ O chat vê o que você digita nele, então comece suas partidas por este menu. Alguns apps ainda mostram quem começou; um convite no privado esconde isso também. Onde seu nome já aparece, você joga com ele."
note.named_anonymous: "Este desafio cita seu nome, então não dá para ficar anônimo. Aperte de novo para jogar com seu nome."
error.anonymous_command: "Aqui todos veem quem envia um comando, então você não ficaria anônimo. Comece a partida por {/home}, onde suas escolhas estão salvas."
error.anonymous_in_public: "Todos aqui veem este menu, então você não ficaria anônimo. Comece por um menu que só você vê, ou no privado comigo."
error.unknown_name: "Não conheço ninguém como {detail}. Digite o nome como ele aparece, ou o `@name`."
error.ambiguous_name: "Várias pessoas se chamam {detail}. Digite o `@name`, ou escolha em Rivais recentes."
error.opponent_unavailable: "Não dá para desafiar essa pessoa aqui. Envie {/invite} para receber um link."
error.persona_stats: "Só quem criou um perfil pode ver os resultados dele."
