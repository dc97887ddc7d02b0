// The classes that C's objects become, and the members that do not follow from one C function.

/**
 * @typedef {object} Class
 * @property {string} name
 * @property {string} doc
 * @property {string} [destroy] the function behind destroy(). Without one, the struct's fields are the properties
 * @property {string} [error] the function that finds its latest refusal. Without one, that is in what made it
 */

/** @type {Record<string, Class>} */
export const CLASSES = {
  skua_world: {
    name: "World",
    doc: "Bodies, shapes, joints and generators, with their history. Destroy it when you are done.",
    destroy: "skua_world_destroy",
    error: "skua_world_get_error",
  },
  skua_recorder: { name: "Recorder", doc: "Records a world's ticks as a replay.", destroy: "skua_recorder_destroy" },
  skua_replay: {
    name: "Replay",
    doc: "A recording that has been opened.",
    destroy: "skua_replay_close",
    error: "skua_replay_get_error",
  },
  skua_authority: {
    name: "Authority",
    doc: "Runs a multiplayer session's real simulation. While it lasts, only its game's tick may change the world.",
    destroy: "skua_authority_destroy",
  },
  skua_client: {
    name: "Client",
    doc: "Predicts a multiplayer session. While it lasts, only its game's tick may change the world.",
    destroy: "skua_client_destroy",
  },
  // skua.createClock({hz, maxSteps}); clock.advance(seconds) returns the clock.
  skua_clock: { name: "Clock", doc: "Turns the uneven time between frames into whole steps." },
  platformer_moderator: { name: "PlatformerModerator", doc: "Makes the decisions of a platformer's host." },
};

/** Functions that have no method of their own, and what stands for each. */
export const COVERED_OTHERWISE = {
  skua_result_name: "SkuaError's code",
  skua_world_clear_error: "nothing, since each refusal is thrown",
  skua_world_defaults: "fields that are left out",
  skua_body_defaults: "fields that are left out",
  skua_shape_defaults: "fields that are left out",
  skua_character_defaults: "fields that are left out",
  skua_fluid_defaults: "fields that are left out",
  skua_soft_body_defaults: "fields that are left out",
  skua_rope_defaults: "fields that are left out",
  skua_move_defaults: "fields that are left out",
  skua_material_defaults: "fields that are left out",
  skua_material_pair_defaults: "fields that are left out",
  skua_joint_defaults: "fields that are left out",
  skua_airplane_defaults: "fields that are left out",
  skua_authority_defaults: "fields that are left out",
  skua_client_defaults: "fields that are left out",
  skua_session_test_defaults: "fields that are left out",
  skua_authority_get_world: "the world that made it, or the one that testSession's host is passed",
  skua_client_read_confirmed: "Client.readConfirmed",
  skua_world_get_data: "World.getData and World.setData",
  skua_world_refuse: "an exception from the tick",
};

/** Members that are written by hand. Methods call functions of the same name in src/. */
export const HAND_WRITTEN = [
  {
    owner: "World",
    code: "getData() { return getData(this); }",
    type: "getData(): Uint8Array<ArrayBuffer>;",
    doc: "Returns a copy of the game data: one block of bytes that is rolled back, hashed and saved with the world.",
  },
  {
    owner: "World",
    code: "setData(bytes, offset) { setData(this, bytes, offset); }",
    type: "setData(bytes: Bytes, offset?: number): void;",
    doc: "Replaces the game data. With an `offset`, it writes into the data instead, which grows if it must.",
  },
  {
    owner: "World",
    code: "data(layout) { return viewData(this, layout); }",
    type: "data<Value>(layout: Layout<Value>): Value;",
    doc:
      "Returns an object whose properties read and write the game data in place, for as long as the world lasts. " +
      "Empty data reads as zeros, and the first write gives it the layout's size. Any other size is refused.",
  },
  {
    owner: "skua",
    code: "createLayout",
    type: "createLayout<const Declared extends Fields>(fields: Declared): Layout<FieldValue<Declared>>;",
    doc: 'Declares a record, such as `{ ball: "body", scores: ["int32", 2] }`, for game data, input or commands.',
  },
  {
    owner: "Client",
    code: "readConfirmed(read) { return readConfirmed(this, read, adoptWorld, clear, check); }",
    type: "readConfirmed<Value>(read: (world: World) => Value): Value;",
    doc:
      "Calls `read` with the client's world as it was at the confirmed tick, which no rollback will change, and " +
      "returns what it returns. Any change that it makes is lost. Refused until the client has a world.",
  },
  {
    owner: "skua",
    code: 'readText: (bytes) => decoder.decode(toBytes(bytes, "bytes"))',
    type: "readText(bytes: Bytes): string;",
    doc: "Decodes UTF-8, such as the data of a message that was sent as a string. Bad bytes become U+FFFD.",
  },
  {
    owner: "skua",
    code: "readSeats: (input, inputSize) => readSeats(namesSeatState, input, inputSize)",
    type: "readSeats(input: Bytes, inputSize: number): { seat: number; state: SeatState; input: Uint8Array }[];",
    doc: "Splits the input of a session's tick into its seats, in order. Each seat's `input` is a view of the whole.",
  },
  {
    owner: "skua",
    code: "writeSeats: (seats, inputSize) => writeSeats(namesSeatState, seats, inputSize)",
    type: "writeSeats(seats: readonly { state: SeatState; input?: Bytes }[], inputSize: number): Uint8Array<ArrayBuffer>;",
    doc: "Makes the input of a session's tick, to play or test a multiplayer game with no session.",
  },
  {
    owner: "platformer",
    code: "MESSAGE_KINDS: Object.freeze(namesPlatformerMessageKind)",
    type: "readonly MESSAGE_KINDS: readonly PlatformerMessageKind[];",
    doc: "The name of each message's `kind`, at that index.",
  },
  {
    owner: "platformer",
    code: "EVENT_KINDS: Object.freeze(namesPlatformerEventKind)",
    type: "readonly EVENT_KINDS: readonly PlatformerEventKind[];",
    doc: "The name of each game event's `kind`, at that index.",
  },
  {
    owner: "dogfight",
    code: "EVENT_KINDS: Object.freeze(namesDogfightEventKind)",
    type: "readonly EVENT_KINDS: readonly DogfightEventKind[];",
    doc: "The name of each game event's `kind`, at that index.",
  },
];
