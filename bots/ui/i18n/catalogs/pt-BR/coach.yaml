# Translated by a language model from en/coach.yaml, which documents the entries.

augmentation.none: Em jogo
augmentation.alone: Sem ajuda
augmentation.alone.hint: Você joga por conta própria.
augmentation.reviewing: Dicas
augmentation.reviewing.hint: Veja a nota de cada jogada, e a melhor com o motivo.
augmentation.delegated: Delegação
augmentation.delegated.hint: Aceite quando quiser, e seu assistente termina a vez.
augmentation.debating: Debate
augmentation.debating.hint: Veja as notas e ouça objeções à sua proposta.
icon.model: 🧠
icon.perfect: 💎
icon.hard: 🦉
icon.medium: 🦊
icon.easy: 🐣
adviser: "{icon} {level}"
adviser.team: "equipe {icons}"
field.coach: "🎓 Treinador: **{value}**"
field.coach.button: 🎓 Treinador
field.coach.list: |-
  🎓 **Que ajuda você quer?**
  **Dicas** avalia cada jogada e recomenda uma.
  **Delegação** termina sua vez quando você toca em Aceitar.
  **Debate** também discute o que você propõe.
  Oponentes veem isso antes de entrar. Essas partidas não valem rating e são contadas à parte.
field.augmentor: "🧭 Assistente: **{value}**"
field.augmentor.button: 🧭 Assistente
field.augmentor.list: "🧭 **Quem ajuda você?**\nEscolha um, ou uma equipe que soma um membro aos que você já tem. Na partida, toque no ícone para ouvir o próximo."
assistance.player: "🎓 {player} joga com treinador: {augmentation}, {augmentor}."
assistance.unrated: A partida não valerá rating.
assistance.consent_request: "{player}, você permite?"
challenge.full: "O desafio de {challenger} foi aceito."
notice.consent_request: "🔔 {player}, alguém na sua partida de {game} quer um treinador. Responda no convite."
prompt.delegated: "{adviser} está jogando…"
note.delegated: Seu assistente está terminando a vez.
button.allow: Permitir treinador
button.forbid: Sem treinador
button.advice: 🎓 Dica
button.review: Revisão
button.more: Mais ▸
button.threshold: "≥ {chance}%"
button.analysis: Análise
button.analysis_enabled: "Análise: proposta"
tooltip.next_adviser: Ouça o próximo membro da sua equipe
tooltip.threshold: Oculta as notas abaixo disso
tooltip.analysis: Mostra quanto sua proposta depende de cada casa

advice: "{adviser} recomenda **{moves}** ({score}). {reason}"
advice.waiting: "{adviser} está pensando… Seu relógio espera."
advice.fallback: "O modelo {reason}; a dica é da CPU."
advice.legend: ★ vitória, = empate, ↓ derrota.
advice.legend.estimates: Um número estima suas chances. ★ vitória, = empate, ↓ derrota.
advice.legend.reply: A resposta aparece listrada.
debate.waiting: 🗣 Avaliando sua proposta…
debate.agrees: "🗣 Concordo com sua proposta ({score})."
debate.objects: "🗣 Discordo da proposta ({score})."
debate.cpu.agrees: "🗣 A CPU concorda com você ({score})."
debate.cpu.objects: "🗣 A CPU discorda ({score})."
debate.better: "Melhor: **{moves}** ({score})."
debate.slower: "🗣 Sua proposta também vence, mas **{moves}** vence já."
debate.reply: "Melhor resposta: **{moves}**."
heatmap: "🔥 Casas decisivas: {cells}."
heatmap.cell: "{cell} (±{points})"
heatmap.uniform: 🔥 Nenhuma casa muda muito a nota.
heatmap.waiting: 🔥 Analisando sua proposta…
heatmap.none_proposed: 🔥 Proponha uma jogada para ver do que a nota depende.
score.win: vitória
score.draw: empate
score.loss: derrota
score.estimate: "cerca de {chance}%"

fallback_reason.illegal: não deu uma jogada válida
fallback_reason.timeout: demorou demais
fallback_reason.cap: esgotou a cota de hoje
fallback_reason.unavailable: está indisponível
llm.fallback: "🧠 O modelo {reason}, então a CPU jogou por {mark}."
llm.comment: "🧠 {comment}"

reason.wins: "Completa {line}."
reason.traps: Deixa o outro lado sem jogada.
reason.completes_line: "Completa {line}, e isso perde."
reason.uncovers_line: "Descobre {line} para o outro lado."
reason.draws: Termina a partida em empate.
reason.may_win: "Completa {line}, se não houver marca oculta."
reason.allows_win: "Deixa o próximo vencer com {line}."
reason.blocks: "Bloqueia {line}."
reason.forks: "Cria duas ameaças de uma vez: {line} e {other}."
reason.threatens: "Ameaça completar {line}."
reason.stops_fork: "Impede uma ameaça dupla: {line} e {other}."
reason.avoids_line: "Evita completar {line}."
reason.wins_board: "Vence um tabuleiro pequeno com {line}."
reason.blocks_board: "Bloqueia {line}."
reason.no_safe_move: Deixa o outro lado sem jogada segura.
reason.forces_win: "Força a vitória em até {turns}."
reason.misses_win: Só empata, quando outra jogada vence.
reason.loses: "Leva a derrota forçada em até {turns}."
reason.delays_loss: "É a que mais resiste: até {turns}."
reason.only_defence: Qualquer outra jogada perde.
reason.holds_draw: Segura o empate.
reason.only_move: É a única jogada válida.
reason.builds: "Reforça suas marcas em {lines}."
reason.hinders: "Corta as marcas rivais em {lines}."
reason.opens_lines: "Fica em {lines}."
reason.waits: Espera, sem ameaçar nada.
count.turns: {one: "{count} lance", other: "{count} lances"}
count.lines: {one: "{count} linha aberta", other: "{count} linhas abertas"}
line.row: "a linha {from}–{to}"
line.row.1: a linha de cima
line.row.2: a linha do meio
line.row.3: a linha de baixo
line.column: "a coluna {from}–{to}"
line.column.1: a coluna da esquerda
line.column.2: a coluna do meio
line.column.3: a coluna da direita
line.falling: "a diagonal {from}–{to}"
line.rising: "a diagonal {from}–{to}"
line.within: "{line} (tabuleiro: {board})"

review: "🔍 **Revisão: {game}**"
review.waiting: Revendo as jogadas. Leva alguns segundos.
review.accuracy: "Precisão de {mark}: **{percent}%**"
review.decisive_turn: "O lance {turn} decidiu a partida. Jogada de {mark}: {moves}."
review.no_decisive_turn: Nenhuma jogada decidiu a partida sozinha.
review.missed: "Vitórias forçadas desperdiçadas, por lance: {turns}."
review.missed.more: "Vitórias forçadas desperdiçadas, por lance: {turns} e mais {count}."
review.estimates: "O jogo é grande demais para resolver: tudo aqui é estimativa."
review.better: "💡 Melhor: **{moves}** ({score}). {reason}"
review.missed_win: "💡 Havia uma vitória forçada: **{moves}**. {reason}"
review.is_decisive: ⚖️ Esta jogada decidiu a partida.
review.chances: "Chances{estimate}: {chances}"
review.estimated: " estimadas"
review.chance: "{mark} {chance}%"
verdict.best: "✓ **A melhor** ({after})."
verdict.inaccurate: "? **Imprecisa**: {after}; com a melhor, {before}."
verdict.slower: "? **Imprecisa**: ainda vence, mas deixa passar uma vitória imediata."
verdict.losing: "?? **Erro grave**: {after}; com a melhor, {before}."
link.review: 🔍 Revisão
link.refresh: ↻ Atualizar
link.decisive_turn: ⚖️ Jogada decisiva

error.not_assisted: "Esse controle é de quem o tem com o treinador. Escolha um em {/home} para a próxima partida."
error.turn_delegated: Seu assistente já está fazendo esta jogada.
error.consent_not_required: Isso é para a pessoa a quem perguntei.
error.multiple_augmentations: Indique um só tipo de ajuda.
error.llm_not_configured: Este bot não tem modelo de IA. Escolha um nível da CPU.
error.assistance_on_one_device: As dicas são privadas, então em um aparelho não há treinador. Escolha Sem ajuda, ou outro oponente.
error.match_unfinished: Uma partida só tem revisão ou replay depois do resultado.
error.review_requires_dm: "Aqui não posso mostrar nada só para você. Abra a partida com {/history} no meu privado."
error.chat_busy: Este chat está muito movimentado, então vou pular alguns pedidos. Tente em um minuto ou no privado.
error.too_many_reviews: Ainda estou revendo suas outras partidas. Tente quando uma estiver pronta.
error.review_queue_full: Estou revendo muitas partidas agora. Tente em um minuto.
