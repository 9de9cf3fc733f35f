// Runs one peer against the fake Discord server: node launch.js PACKAGE API_URL TOKEN
'use strict';

const { Client, Events, GatewayIntentBits, Message, Routes } = require('discord.js');

const [packageName, apiURL, token] = process.argv.slice(2);
if (new URL(apiURL).hostname !== '127.0.0.1') throw new Error('API_URL must be on 127.0.0.1');

const client = new Client({
  intents: [GatewayIntentBits.Guilds],
  rest: { api: apiURL, globalRequestsPerSecond: Infinity },
});

// A peer collects the next press only after Discord has confirmed its last edit.
// A human cannot press before that, but a simulated player can, so such a press is
// buffered until the collector exists.
const collectingMessageIDs = new Set();
const pendingPresses = new Map();
client.on(Events.InteractionCreate, (press) => {
  if (press.isButton() && !collectingMessageIDs.has(press.message.id)) pendingPresses.set(press.message.id, press);
});
const createCollector = Message.prototype.createMessageComponentCollector;
Message.prototype.createMessageComponentCollector = function (options) {
  const collector = createCollector.call(this, options);
  collectingMessageIDs.add(this.id);
  collector.once('end', () => collectingMessageIDs.delete(this.id));
  const press = pendingPresses.get(this.id);
  if (pendingPresses.delete(this.id)) queueMicrotask(() => collector.handleCollect(press));
  return collector;
};

// Each peer has a turn timeout of one minute, as noughts does.
const handlerFactories = {
  'discord-tictactoe'() {
    const TicTacToe = require('discord-tictactoe');
    const game = new TicTacToe({ language: 'en', commandOptionName: 'opponent', gameExpireTime: 60, simultaneousGames: true });
    return (command) => game.handleInteraction(command);
  },
  'discord-gamecord'() {
    const { TicTacToe } = require('discord-gamecord');
    return (command) =>
      new TicTacToe({ message: command, isSlashGame: true, opponent: command.options.getUser('opponent'), timeoutTime: 60000 }).startGame();
  },
};
const handlePlayCommand = handlerFactories[packageName]();
client.on(Events.InteractionCreate, (command) => {
  if (command.isChatInputCommand()) handlePlayCommand(command);
});

client.once(Events.ClientReady, () => {
  const opponent = { type: 6, name: 'opponent', description: 'Whom to play' };
  const command = { type: 1, name: 'play', description: 'Play a game', contexts: [0], integration_types: [0], options: [opponent] };
  return client.rest.put(Routes.applicationCommands(client.application.id), { body: [command] });
});
client.login(token);
