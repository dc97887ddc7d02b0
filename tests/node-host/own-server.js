// A studio's own Colyseus server, with its own accounts, and perhaps Colyseus's Redis presence and driver.
// Usage: node own-server.js PORT [REDIS]
import { Server } from "@colyseus/core";
import { RedisDriver } from "@colyseus/redis-driver";
import { RedisPresence } from "@colyseus/redis-presence";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { matchRoom, NamedRooms } from "../../js/colyseus/index.js";
import { init } from "../../js/dist/index.js";

const [port, redis] = process.argv.slice(2);
await init({ handover: true });
const { default: hosted } = await import("./game.js");

class Balls extends matchRoom(hosted) {
  static async onAuth(token) {
    if (token === "guest") return true;
    if (!token?.startsWith("signed:")) throw new Error("please sign in");
    return { id: token.slice("signed:".length) };
  }
}

const rooms = await NamedRooms.create({ redis });
rooms.define("balls", Balls);
const server = new Server({
  transport: new WebSocketTransport(),
  express: (app) => void app.use(rooms.router),
  greet: false,
  ...(redis && { presence: new RedisPresence(redis), driver: new RedisDriver(redis) }),
  publicAddress: `127.0.0.1:${port}`,
});
server.define("quick", matchRoom(hosted));
server.onShutdown(() => rooms.close());
await server.listen(Number(port), "127.0.0.1");
console.log(`http://127.0.0.1:${port}/`);
