# Translated by a language model from en/errors.yaml, which documents the entries.

error.replay_queue_full: Não consigo fazer um replay agora. Tente em um minuto.
error.too_many_replays: Você acabou de postar vários replays. Tente em meio minuto.
error.replay_unsupported: "Aqui não posso postar um GIF. Abra a partida com {/history} no meu privado."
error.pictures_disabled: "Um replay é uma imagem, e as imagens estão desligadas, no seu {/settings} ou no bot inteiro."

error.not_menu_owner: "Este menu é de outra pessoa. Abra o seu com {/home}."
error.stale_menu: "Esse botão não está mais em uso. Abra um menu novo com {/home}."
error.private_view_unsupported: "Aqui não posso mostrar isso só para você. Mande {/home} no meu privado."
error.prompt_unsupported: "Aqui não posso pedir que você digite. Mande {/home} no meu privado."
error.invalid_handle: Isso não indica ninguém. Informe uma pessoa, como `@name`.
error.duplicate_start: Sua partida acabou de começar. Toque de novo daqui a pouco se quiser outra.
error.blank_name: Um nome precisa de uma letra, um dígito ou um emoji.
error.name_too_long: Esse nome é longo demais. Um perfil aceita até 24 caracteres.
error.reserved_name: Esse nome eu mesmo uso. Escolha outro.
error.name_taken: Você já usa esse nome lá. Escolha outro.
error.too_many_personas: Você tem 10 perfis, que é o máximo. Apague um antes.
error.no_such_persona: "Esse perfil foi apagado. Abra um menu novo com {/home}."
error.persona_in_live_match: "Esse perfil tem uma partida em andamento. Termine antes; {/games} mostra quais."
error.not_in_history: "Essa partida não está no histórico do seu perfil atual. Mande {/history} para ver de novo."
error.self_block: Você não pode bloquear a própria conta.
error.block_bot: Bots nunca desafiam ninguém, então não é preciso bloquear.
error.too_many_blocked: Você bloqueou 50 pessoas, que é o máximo. Desbloqueie alguém, ou não aceite desafios de ninguém.
error.not_in_community: "Esses ajustes são de um servidor ou grupo. Mande {/settings} lá."
error.not_admin: Só admins deste servidor ou grupo podem abrir ou mudar os ajustes dele.
error.no_role_selected: Escolha um cargo da lista.
error.list_full: Essa lista tem 20 itens, que é o máximo. Tire um antes.
error.confirmation_expired: "Essa pergunta já fechou, então nada foi apagado. Mande {/privacy} para recomeçar."

error.self_challenge: Você não pode se desafiar. Indique outra pessoa, ou um nível para jogar contra a CPU.
error.own_challenge: Este desafio é seu. Aguarde uma resposta, ou toque em Retirar.
error.not_invited: "Este desafio é para outra pessoa. Crie o seu com {/play}."
error.not_challenger: Só quem desafiou ou já entrou pode se retirar.
error.challenge_over: "Este desafio já acabou. Crie outro com {/play}."
error.already_started: "Esta partida já começou. Comece outra com {/play}."
error.not_started: Esta partida ainda não começou. Alguém precisa tocar em Entrar.
error.not_player: "Você não está nesta partida. Comece a sua com {/play}."
error.not_your_turn: Não é a sua vez. Aguarde a jogada do outro lado.
error.stale_turn: Esse botão é de um lance anterior. O tabuleiro está sendo atualizado.
error.cell_occupied: Essa casa está ocupada. Escolha uma livre.
error.not_host: Só quem desafiou pode dar um lugar à CPU.
error.already_seated: Você já tem lugar. A partida começa quando os outros forem ocupados.
error.seat_taken: Esse lugar já foi ocupado. Escolha outro.
error.eliminated: "Você está fora desta partida. Comece outra com {/play}."
error.column_full: Essa coluna está cheia. Escolha outra.
error.wrong_board: Sua jogada é em outro tabuleiro pequeno. Escolha uma casa lá.
error.board_closed: Esse tabuleiro pequeno está vencido ou cheio. Escolha outro.
error.cell_locked: Essa casa está trancada. Nenhuma peça entra nela.
error.cell_exclusive: Essa casa é exclusiva do outro lado. Escolha outra.
error.cell_sticky: Essa peça está numa casa grudenta e não sai mais. Escolha outra.
error.forbidden_opening: A primeira peça da partida não pode ir aí. Escolha outra casa.
error.not_adjacent: Essa peça não chega aí em um passo. Escolha uma casa verde.
error.piece_too_small: Uma peça só cobre outra menor. Escolha outra casa ou uma peça maior.
error.reserve_empty: Você não tem mais dessas. Escolha outro tamanho, ou mova uma peça do tabuleiro.
error.must_place_piece: As peças só se movem depois de postas todas as suas. Escolha uma casa livre.
error.must_move_piece: Todas as suas peças estão no tabuleiro. Escolha uma para mover.
error.not_own_piece: Essa peça não é sua. Escolha uma das suas.
error.piece_blocked: Essa peça não tem para onde ir. Escolha outra.
error.step_already_active: Essa jogada já é a ativa. Escolha uma casa para ela.
error.only_piece: Nenhuma outra peça sua pode ir aí. Escolha outra casa para mudar.
error.incomplete_proposal: Sua vez ainda não está completa. Escolha uma casa para cada jogada.
error.draw_offered: Você já propôs empate. Agora é com o outro lado.
error.no_piece: Ainda não há jogada para aceitar. Escolha antes uma peça para mover.
error.no_target: Ainda não há jogada para aceitar. Escolha antes uma casa verde de destino.
error.no_column: Ainda não há jogada para aceitar. Escolha antes uma coluna.
error.no_proposal: Ainda não há jogada para aceitar. Escolha antes uma casa livre.
error.game_over: "Essa partida já acabou. Comece outra com {/play}."
error.rematch_offered: Você já pediu revanche. Ela começa quando todos aceitarem.
error.not_offered: "Não conheço esse botão. Use os do tabuleiro, ou comece uma partida com {/play}."
error.match_not_found: "Não encontro essa partida. Comece uma nova com {/play}."
error.wrong_message: Esse botão é de outra mensagem. Use a cópia desta partida que continua mudando.
error.opponent_is_bot: Outros bots não podem jogar. Indique um nível da CPU, ou escolha uma pessoa ou responda a ela.
error.bot_stats: Bots não têm resultados. Indique uma pessoa, ou ninguém para ver os seus.
error.anonymous_sender: Quem escreve como grupo ou canal não pode jogar nem ter resultados. Use uma conta pessoal.
error.challenge_in_dm: "Ninguém mais vê este chat. Desafie num grupo, ou mande {/invite} para ter um link."
error.person_and_level: O nível é para a CPU. Indique um oponente ou um nível, não os dois.
error.multiple_people: Indique uma só pessoa.
error.multiple_levels: Indique um só nível.
error.multiple_games: Indique um só jogo.
error.multiple_sides: Indique uma só ordem.
error.unknown_game: "Não conheço o jogo {detail}. {/help} lista todos."
error.unknown_play_argument: "Não conheço {detail}. Indique jogo, nível, ordem, relógio ou `@name`. Veja {/help}."
error.unknown_stats_argument: "Não conheço {detail}. Indique alguém como `@name`, ou ninguém para ver seus resultados."
error.unknown_player: "Ainda não vi {detail} jogar."
error.unknown_command: "Não conheço esse comando. {/play} começa uma partida, e {/help} lista o resto."
error.event_expired: Eu estava fora quando você mandou isso. Mande de novo quando quiser.
error.too_many_games: Você tem o máximo de partidas em andamento. Termine ou desista de uma antes.
error.too_many_challenges: Você tem o máximo de desafios abertos. Retire um, ou aguarde uma resposta.
error.rate_limited: Toques e comandos demais de uma vez. Espere um segundo e tente de novo.
error.not_stats_owner: "Estes resultados são de outra pessoa. Veja os seus com {/stats}."
error.stats_changed: "Seus resultados mudaram desde essa mensagem. Mande {/stats} para ver de novo."
error.multiple_clocks: Indique um só relógio.
error.opponent_erased: "Não consigo mais falar com seu oponente. Comece outra partida com {/play}."
error.hidden_info_on_one_device: Esse jogo tem marcas ocultas e não dá para jogar em um aparelho. Escolha outro jogo ou oponente.
error.channel_not_allowed: "Os admins só permitem jogar em {detail}. Você também pode jogar no meu privado."
error.channel_not_allowed_unnamed: Os admins só permitem jogar em outros canais ou tópicos. Você também pode jogar no meu privado.
error.role_not_allowed: "Aqui os admins só deixam jogar {detail}. Você ainda pode jogar no meu privado."
error.admins_only: Aqui só admins podem jogar. Você ainda pode jogar no meu privado.
error.cooldown: "Os admins definiram um intervalo entre partidas. Espere {detail}, ou entre na de outra pessoa."
error.chat_lookup_failed: Não consegui consultar este chat agora. Tente de novo daqui a pouco.
error.challenge_not_allowed: "Essa pessoa não está aceitando desafios agora. Tente um desafio aberto com {/play}."
error.invitee_blocked: "Você bloqueou essa pessoa. Desbloqueie antes em {/settings}."
error.join_blocked: "Você bloqueou alguém desta partida. Desbloqueie primeiro em {/settings}."
error.clock_too_slow: Não sou membro deste chat e não consigo manter uma partida tão lenta em dia. Escolha um relógio mais rápido, ou jogue no meu privado.
error.malformed_code: "Isso não é um código de convite. Mande {/join} com as 8 letras e números que você recebeu."
error.unknown_code: Esse convite já foi usado, expirou ou foi digitado errado. Peça outro.
error.join_requires_dm: Convites são jogados no privado. Mande esse código lá.
error.invite_with_opponent: "Um convite é para quem o abrir, então não leva nome nem nível. Para isso use {/play}."
error.challenger_quota_exceeded: Quem desafiou tem partidas demais em andamento. Tente quando terminar uma.
error.already_relocated: Você já moveu este tabuleiro na vez do outro lado. Tente na sua.
error.rematch_requires_group: "Esta partida é de um grupo: peça outra no tabuleiro de lá."
error.match_in_other_chat: "Essa partida está em outro chat ou tópico. Mande {/games} lá, ou no meu privado."
discord.forced_ephemeral: >-
  Neste canal só você vê minhas respostas, então não podemos jogar aqui. Peça a um admin para me adicionar ao
  servidor ou permitir Usar aplicativos externos, ou jogue no privado.
error.internal: Desculpe, algo deu errado do meu lado. Tente de novo daqui a pouco.
