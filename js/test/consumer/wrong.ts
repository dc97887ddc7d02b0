// Each line that ends in an error's number must fail to compile with it.
import { init, SkuaError, World } from "skua2d";

const skua = await init();
const world = skua.createWorld();
const body = world.createBody();
const origin = { x: 0, y: 0 };

init().createWorld(); // TS2339
new World(); // TS2673
skua.createWorld({ gravity: [0, -10] }); // TS2739
world.createBody({ position: { x: 1 } }); // TS2741
world.createBody({ postion: origin }); // TS2561
world.createBody({ type: "Static" }); // TS2820
world.addCircle(body, {}); // TS2345
world.addBox("crate", { size: origin }); // TS2345
world.createJoint({ b: body }); // TS2345
world.wake(world.findBody("crate")); // TS2345
world.destroyShape(body); // TS2379
world.createClient({ inputSize: 1 }, 0); // TS2345
world.castRay(origin, origin).point; // TS2531
skua.createClock({ steps: 1 }); // TS2353
skua.createClock().owed; // TS2339
world.hash() + 1; // TS2365
world.bindForce(1, () => 3); // TS2345
(error: SkuaError) => error.code === "oops"; // TS2367

const State = skua.createLayout({ ball: "body", teams: [{ score: "int32" }, 2] });
skua.createLayout({ score: "int" }); // TS2820
world.data(State).score; // TS2339
world.data(State).teams[0]!.score = "1"; // TS2322
world.wake(world.data(State).ball); // TS2345
State.encode({ ball: true }); // TS2322
