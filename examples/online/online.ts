// A whole online game in one process: players throw balls at a goal line, once the host has started the round.
import { init, type Client, type Game, type World } from "skua2d";

const skua = await init({ testSession: true });

// ---- The rules, which every peer runs alike

const SEATS = 2;
const GOAL_LINE = 5; // m
const START = 1; // the kind of a command
const CHAT = 1; // the kind of a message

const Input = skua.createLayout({ throwing: "button" });
const Start = skua.createLayout({ speed: "uint8" }); // m/s
// Variables do not roll back, so all that the rules remember is here.
const State = skua.createLayout({
  speed: "uint8",
  players: [{ ball: "body", score: "uint32", wasThrowing: "bool" }, SEATS],
});

const game: Game = {
  name: "throws",
  buttons: Input.buttons,
  tick(world, tickInput) {
    const state = world.data(State);
    for (const { seat, kind, data } of world.getCommands()) {
      if (seat === skua.HOST && kind === START) state.speed = Start.decode(data).speed;
    }
    for (const { seat, input } of skua.readSeats(tickInput, Input.size)) {
      const player = state.players[seat];
      if (!player) continue;
      const { throwing } = Input.decode(input);
      if (throwing && !player.wasThrowing && state.speed && !player.ball) {
        player.ball = world.createBody({ position: { x: 0, y: seat }, velocity: { x: state.speed, y: 0 } });
        world.addCircle(player.ball, { radius: 0.2 });
      }
      player.wasThrowing = throwing;
      if (player.ball && world.getBodyState(player.ball).position.x > GOAL_LINE) {
        world.destroyBody(player.ball);
        player.ball = null;
        player.score++;
      }
    }
    world.step(); // exactly once
  },
};
const rules = { game, inputSize: Input.size };
const start = Start.encode({ speed: 10 });

// ---- First, the test. If peers come to disagree, it throws an error that names the tick, object and field.

const level = skua.createWorld();
level.testSession({ ...rules, seats: SEATS, host: (authority) => authority.command(skua.HOST, START, start) });
console.log("The rules pass the test.");

// ---- The session. In a real game the authority is on a server, and the packets go through sockets.

const authority = level.createAuthority({ ...rules, seats: SEATS }, 0);

function join(name: string, framesBetweenThrows: number) {
  const client = skua.createWorld().createClient({ ...rules, name }, 0);
  const sprites = new Map<number, { x: number; y: number }>(); // by id, which a rollback does not change
  return { name, framesBetweenThrows, client, peer: authority.connect("stream", 0), sprites, made: 0 };
}
const red = join("Red", 60);
const blue = join("Blue", 120);

function moveSprites(player: typeof red) {
  const { client, sprites } = player;
  for (const { kind, id } of client.getChanges()) {
    if (kind === "vanished" || kind === "cancelled") sprites.delete(id);
    if (kind !== "appeared") continue;
    sprites.set(id, { x: 0, y: 0 });
    player.made++;
  }
  const poses = client.getPoses();
  client.getIds().forEach((id, index) => {
    const sprite = sprites.get(id);
    if (sprite) [sprite.x = 0, sprite.y = 0] = poses.subarray(3 * index);
  });
}

function showChat(name: string, client: Client) {
  for (const { seat, data } of client.getMessages()) {
    console.log(`${name} hears ${client.getPlayers()[seat]?.name}: ${skua.readText(data)}`);
  }
}

red.client.send(CHAT, "Good luck!"); // it waits until the client has joined

for (let frame = 1; frame < 360; frame++) {
  const now = frame / 60;
  if (frame === 30) authority.command(skua.HOST, START, start);
  authority.advance(now);
  for (const { seat, kind, request, data } of authority.getMessages()) {
    if (kind === CHAT && !request) authority.broadcast(seat, CHAT, data); // nothing is passed on unless the host does
  }
  for (const player of [red, blue]) {
    const { name, client, peer } = player;
    for (let packet; (packet = authority.take(peer));) client.receive(packet, now);
    client.advance(Input.encode({ throwing: frame % player.framesBetweenThrows === 0 }), now);
    for (let packet; (packet = client.take());) authority.receive(peer, packet, now);
    moveSprites(player);
    showChat(name, client);
  }
}

// The predicted score may yet be taken back. The confirmed one will not.
const readScore = (world: World) => world.data(State).players.map(({ score }) => score);
console.log(`Blue made ${blue.made} sprites, and has ${blue.sprites.size} left.`);
console.log(`The score is ${blue.client.readConfirmed(readScore).join(" to ")}.`);
