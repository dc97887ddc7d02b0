// Every public type keeps its name, and every string its type. This is compiled strictly, and not run.
import { init, SkuaError } from "skua2d";
import type * as skua from "skua2d";

export type Names = [
  skua.Aim,
  skua.AimDef,
  skua.Airframe,
  skua.AirframeOptions,
  skua.Airplane,
  skua.AirplaneDef,
  skua.Arc,
  skua.Authority,
  skua.AuthorityDef,
  skua.AuthorityInfo,
  skua.Body,
  skua.BodyDef,
  skua.BodySample,
  skua.BodyState,
  skua.Bounds,
  skua.Box,
  skua.BreakEvent,
  skua.Bytes,
  skua.Capsule,
  skua.CastHit,
  skua.Chain,
  skua.Circle,
  skua.Client,
  skua.ClientDef,
  skua.ClientInfo,
  skua.Clock,
  skua.ClockOptions,
  skua.Contact,
  skua.Difference,
  skua.DrawOptions,
  skua.Drawing,
  skua.Events,
  skua.Explosion,
  skua.Figure,
  skua.FileOptions,
  skua.Filter,
  skua.FilterOptions,
  skua.Flight,
  skua.FlightControls,
  skua.FlightControlsOptions,
  skua.FlightForces,
  skua.FlightOptions,
  skua.FlightState,
  skua.ForceLoad,
  skua.ForceLoadOptions,
  skua.FullBodyDef,
  skua.FullGeneratorDef,
  skua.FullJointDef,
  skua.FullShapeDef,
  skua.FullWorldDef,
  skua.Game,
  skua.GameEvent,
  skua.GameEventOptions,
  skua.Generator,
  skua.GeneratorDef,
  skua.Handle<"Body">,
  skua.HistoryInfo,
  skua.HitEvent,
  skua.InitOptions,
  skua.Joint,
  skua.JointDef,
  skua.JointState,
  skua.Launch,
  skua.Limit,
  skua.LimitOptions,
  skua.LinearMotor,
  skua.LinearMotorOptions,
  skua.Mass,
  skua.MassOptions,
  skua.Mismatch,
  skua.Motor,
  skua.MotorOptions,
  skua.MoveEvent,
  skua.Nearest,
  skua.Notice,
  skua.Peer,
  skua.PeerInfo,
  skua.Player,
  skua.Polygon,
  skua.Pose,
  skua.Preview,
  skua.PreviewDef,
  skua.Probe,
  skua.Pull,
  skua.QueryFilter,
  skua.Recorder,
  skua.RecorderDef,
  skua.Replay,
  skua.ReplayDifference,
  skua.ReplayInfo,
  skua.ReplayOptions,
  skua.Scaling,
  skua.Segment,
  skua.Shape,
  skua.ShapeDef,
  skua.ShapeInfo,
  skua.Skua,
  skua.Slingshot,
  skua.Spring,
  skua.SpringOptions,
  skua.TouchEvent,
  skua.Vec2,
  skua.Warning,
  skua.World,
  skua.WorldDef,
  skua.WorldStats,
];

export const everyResult: skua.Result[] = [
  "ok",
  "badArgument",
  "badHandle",
  "badGeometry",
  "overLimit",
  "outOfMemory",
  "badFile",
  "unsupported",
  "desync",
];
export const everyScalingMode: skua.ScalingMode[] = ["sameTime", "samePath"];
export const everyBodyType: skua.BodyType[] = ["dynamic", "static", "kinematic"];
export const everyFigureType: skua.FigureType[] = ["solid", "line", "dot", "arrow"];
export const everyFigureRole: skua.FigureRole[] = [
  "static",
  "kinematic",
  "awake",
  "asleep",
  "disabled",
  "sensor",
  "spoke",
  "joint",
  "contact",
  "center",
  "bounds",
  "force",
  "field",
  "water",
  "hit",
];
export const everyShapeType: skua.ShapeType[] = ["circle", "capsule", "polygon", "segment", "chain"];
export const everyGeneratorType: skua.GeneratorType[] = [
  "constant",
  "gravity",
  "drag",
  "wind",
  "thrust",
  "spring",
  "bungee",
  "attractor",
  "buoyancy",
  "flight",
  "custom",
];
export const everyJointType: skua.JointType[] = [
  "revolute",
  "prismatic",
  "wheel",
  "distance",
  "weld",
  "motor",
  "gear",
  "pulley",
];
export const everySeatState: skua.SeatState[] = ["empty", "joined", "playing", "away", "left"];
export const everyTransport: skua.Transport[] = ["stream", "datagrams"];
export const everyEnding: skua.Ending[] = [
  "notEnded",
  "left",
  "dismissed",
  "mismatch",
  "full",
  "malformed",
  "flooding",
  "silent",
  "slow",
  "replaced",
  "failed",
];
export const everyClientPhase: skua.ClientPhase[] = ["connecting", "inSession", "resyncing", "ended"];
export const everyVerdict: skua.Verdict[] = ["predicted", "confirmed", "cancelled"];

export async function play(scene: skua.Bytes, options?: skua.InitOptions): Promise<[bigint, skua.Vec2]> {
  const engine: skua.Skua = await init(options);
  using world: skua.World = engine.loadWorld(scene);

  // What a getter gives, its setter takes.
  const body: skua.Body = world.findBody("ball") ?? world.createBody();
  const shape: skua.Shape = world.addCircle(body, { radius: 1 });
  const joint: skua.Joint = world.createJoint({ type: "weld", b: body, anchor: { x: 0, y: 0 } });
  const generator: skua.Generator = world.createGenerator({ type: "drag", body, linear: 1 });
  world.setSettings(world.getSettings());
  world.setBody(body, world.getBody(body));
  world.setShape(shape, world.getShape(shape));
  world.setJoint(joint, world.getJoint(joint));
  world.setGenerator(generator, world.getGenerator(generator));

  // A handle is a number, and a number that was stored is a handle.
  const stored: number[] = [body];
  for (const number of stored) world.wake(number);
  // @ts-expect-error A shape is no body.
  world.wake(shape);

  const poses: Float32Array = world.getPoses();
  const saved: Uint8Array = world.save();
  const hit: skua.CastHit | null = world.castRay({ x: poses.length, y: saved.length }, { x: 0, y: -1 });
  return [world.hash(), hit?.point ?? world.getBodyState(body).position];
}

export function describe(error: unknown): string {
  const codes: SkuaError["code"][] = ["badFile", "destroyed", "busy", "loadFailed"];
  return error instanceof SkuaError && codes.includes(error.code) ? `${error.line}:${error.column}` : "";
}
