// Loading the package, its constants, and the calls that need no world.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { init, SkuaError } from "skua2d";

const require = createRequire(import.meta.url);
await assert.rejects(
  init({ wasm: "no-such-file.wasm" }),
  (error) => error instanceof SkuaError && error.code === "loadFailed",
);
const skua = await init({ wasm: readFileSync(require.resolve("skua2d/skua.wasm")) });
const { at, like, refused } = await import("./expect.js"); // only now, since it loads the engine in the usual way
assert.equal(await init(), skua);

// Limits are floats, and only widen.
const atLeast = (then) => (now) => now >= then * (1 - 1e-6);
const atMost = (then) => (now) => now <= then * (1 + 1e-6);
like(skua, {
  VERSION: require("skua2d/package.json").version,
  VERSION_MAJOR: Number,
  VERSION_MINOR: Number,
  VERSION_PATCH: Number,
  DEFAULT_FRICTION: 0.6,
  EVENT_SLACK: atLeast(1),
  MAX_NAME: 255,
  MAX_PLAYER_NAME: 32,
  MAX_PACKET: 1200,
  MAX_REASON: 200,
  MIN_SIZE: atMost(0.0001),
  MIN_STEP: atMost(0.000001),
  SIMULATION_VERSION: atLeast(4),
  MAX_SPEED_RATIO: atLeast(1000000),
  MAX_PREVIEW_STEPS: atLeast(100000),
  MAX_COORDINATE: atLeast(1000000),
  MAX_SPEED: atLeast(100000),
  MAX_ANGLE: atLeast(10000000),
  MAX_MAGNITUDE: atLeast(1e15),
  MAX_STEP: atLeast(10),
  MAX_SUBSTEPS: atLeast(256),
  MAX_THREADS: atLeast(64),
  MAX_OBJECTS: atLeast(4000000),
  MAX_PAIRS: atLeast(8000000),
  MAX_OUTLINE_POINTS: atLeast(4096),
  MAX_CHAIN_POINTS: atLeast(1000000),
  MAX_CLOCK_STEPS: atLeast(1000000),
  MAX_CLOCK_SECONDS: atLeast(1e9),
  MAX_COEFFICIENT: atLeast(1000000),
  MAX_GAME_EVENTS: atLeast(1024),
  MAX_GAME_DATA: atLeast(16777216),
  MAX_PARAMETER_SIZE: atLeast(256),
  MAX_HISTORY: atLeast(100000),
  MAX_SPRING: atLeast(1000000),
  NET_PROTOCOL: atLeast(1),
  MAX_SEATS: atLeast(64),
  MAX_SPECTATORS: atLeast(4096),
  MAX_PLAYER_INPUT: atLeast(16),
  MAX_PLAYER_KEY: atLeast(64),
  MAX_CONNECTIONS: atLeast(8192),
  MAX_SESSION_HZ: atLeast(1000),
  MAX_SESSION_STATE: atLeast(268435456),
  REPLAY_FORMAT: atLeast(1),
  MAX_TICK_INPUT: atLeast(268435456),
  MAX_PROBE_POINTS: atLeast(8),
  MAX_FILE_SIZE: atLeast(268435456),
  MAX_FILE_VALUES: atLeast(32000000),
  MAX_FILE_NESTING: atLeast(64),
  MAX_WARNINGS: atLeast(100),
});

like([skua.sin(1), skua.cos(1), skua.atan2(1, 2)], [Math.sin(1), Math.cos(1), Math.atan2(1, 2)], 3e-7);

const clock = skua.createClock({ hz: 50, maxSteps: 2 });
like(clock.advance(0.025), { hz: 50, maxSteps: 2, steps: 1, step: 0.02, fraction: 0.25, dropped: 0 });
like(clock.advance(0.1), { steps: 2, dropped: 0.06 }, 0.01);
refused("badArgument", () => clock.advance(-1));

like(skua.scaleProjectile(0.01, 400, 20), {
  speedRatio: 0.05,
  mass: 4,
  energy: 800,
  gravityScaleSameTime: 0.05,
  gravityScaleSamePath: 0.0025,
});

const sling = { rest: at(0, 5), maxPull: 2, maxSpeed: 10, minPull: 0.5 };
like(skua.pullSlingshot({ rest: at(0, 5), maxPull: 2, maxSpeed: 10, minPull: 0.5 }, at(-0.1, 5)), { power: 0 });
like(skua.pullSlingshot(sling, at(-1, 5)), { power: 0.5, launch: { position: { x: -1, y: 5 }, velocity: at(5, 0) } });

// The range on level ground is v² sin(2θ) / g, so half of the greatest takes 15° or 75°.
const [sin, cos] = [Math.sin(Math.PI / 12), Math.cos(Math.PI / 12)];
like(skua.aimInVacuum(at(20, 0), 20, at(0, -10)), {
  inRange: true,
  low: { angle: Math.PI / 12, velocity: at(20 * cos, 20 * sin), seconds: 4 * sin },
  high: { angle: (5 * Math.PI) / 12 },
});

const lift = 0.5 * 100 * Math.sin(0.2);
const thrust = at(-5 * Math.cos(0.2), 5 * Math.sin(0.2));
like(
  skua.evaluateFlight(
    {
      thrust: 5,
      lift: 0.5,
      maxLift: 100,
      minLiftSpeed: 2,
      deadAngle: 0.05,
      stallAngle: 0.3,
      drag: 0.02,
      minDragSpeed: 0.1,
      pitchTorque: 3,
      maxPitch: 1,
      weathervane: 0,
    },
    { velocity: at(-10, 0), angle: -0.2, facesLeft: true, controls: { engine: true, pitch: 9 } },
  ),
  {
    force: at(thrust.x + 2, thrust.y + lift),
    thrustForce: thrust,
    liftForce: at(0, lift),
    dragForce: at(2, 0),
    torque: -3,
    speed: 10,
    angleOfAttack: 0.2,
    lift,
    drag: 2,
    thrust: 5,
    stalled: false,
  },
);

// The presets' numbers may change with the simulation version.
like(skua.flightPreset(), {
  thrust: Number,
  lift: Number,
  maxLift: Number,
  minLiftSpeed: Number,
  deadAngle: Number,
  stallAngle: Number,
  drag: Number,
  minDragSpeed: Number,
  pitchTorque: Number,
  maxPitch: Number,
  weathervane: Number,
});
like(skua.airframePreset(), {
  corners: (points) => points.length === 3,
  wheels: (points) => points.length === 2,
  density: Number,
  friction: Number,
  linearDamping: Number,
  angularDamping: Number,
  wheelRadius: Number,
  wheelDensity: Number,
  wheelFriction: Number,
});
