# Translated by a language model from en/privacy.yaml, which documents the entries.

privacy: |-
  🔒 **Privacidade**

  **Eu guardo** o id, o nome e o usuário da sua conta; seus perfis, ajustes, últimas escolhas e bloqueios; suas partidas, com jogadas, horários e o chat onde ocorreram; e seus resultados e ratings.

  **Não guardo** o que você escreve nos chats. Não há anúncios nem compras.

  **Os outros veem** seu nome nas suas partidas e nos resultados de quem você enfrentou, seus resultados se buscarem você, e sua posição onde você joga. O ranking global só mostra seu nome se você ativar isso em {/settings}.

privacy.confirm: |-
  🗑 **Apagar todos os seus dados?**

  Seus perfis, ajustes, resultados, ratings e histórico somem para sempre, e você desiste das partidas em andamento. Quem enfrentou você mantém os próprios resultados, contra “conta apagada”.

  Não dá para desfazer.

privacy.erasing: ⏳ Apagando seus dados…
privacy.erased: ✅ Seus dados foram apagados. Se jogar de novo, você começa do zero.
privacy.failed: ⚠️ Não consegui apagar todos os seus dados agora. Vou continuar tentando até concluir.
privacy.export_failed: ⚠️ Não consegui enviar seu arquivo. Volte e peça de novo e, se continuar falhando, fale com quem mantém este bot.
privacy.export_interrupted: ⏳ Estou reiniciando. Se o arquivo não chegar em um minuto, volte e peça de novo.
error.file_unsupported: "Aqui não posso entregar um arquivo só para você. Mande {/privacy} no meu privado."
error.try_later: Ainda não posso fazer isso de novo. Tente de novo em um minuto.
error.erasure_pending: Seus dados ainda estão sendo apagados. Você poderá jogar de novo quando terminar.
