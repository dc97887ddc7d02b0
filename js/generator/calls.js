// The JavaScript name of every public C function: "Class.method", or "skua.function" on what init() gives.
//
// The rest follows from the C declaration. The receiver, `error` and `capacity` are dropped, `out` becomes the result,
// and a pointer with its size becomes one Uint8Array. A struct of which no field is required may be left out.

/**
 * @typedef {object} Call
 * @property {string} name
 * @property {Record<string, string>} [defaults] JavaScript expressions for arguments that are left out
 * @property {Record<string, import("./structs.js").Field>} [parameters] rules for arguments, as for fields
 * @property {string} [before] a statement to run once the arguments are ready
 * @property {string} [after] a statement to run once the call has succeeded; a new object is in `made`
 * @property {string} [over] makes a partial setter: the getter, or "getter.field", that fills in what is left out
 * @property {true | string} [nullable] the result may be null; for a struct, when the field named here is zero
 * @property {"hash" | "floats" | "column"} [result] a bigint; a list as one Float32Array; or a list whose length keeps
 *   changing, as one typed array
 * @property {string} [list] the property of the returned struct that takes the list, whose length is its `count`
 * @property {boolean} [limited] `capacity` stays an argument
 * @property {boolean} [keeps] the object that is made goes on using the arguments' memory
 * @property {string} [keepsBy] the receiver goes on using a callback, until it is given another for this argument
 * @property {boolean} [inherits] the object that is made uses the receiver's callbacks
 * @property {boolean} [reports] a failure is an answer, not a refusal, when the `nullable` field is set
 * @property {string} [forgives] a JavaScript condition, under which an exception from a callback is not thrown again
 * @property {string} [doc] replaces the header's comment
 */

/** @satisfies {Partial<Call>} */
const PACKET = {
  nullable: "size",
  doc: "Returns the next packet to send, or null. Call it until then, after each advance.",
};

/** @satisfies {Partial<Call>} */
const NO_DATA = { defaults: { data: '""' } };

/** @type {(name: string, what: string) => Call} */
const column = (name, what) => ({
  name,
  result: "column",
  doc:
    `Returns ${what} The result is in the memory of \`reuse\` if that has room, ` +
    "so passing the last result back allocates only when the fluid has outgrown it.",
});

/** @type {Record<string, string | Call>} */
export const CALLS = {
  skua_sin: "skua.sin",
  skua_cos: "skua.cos",
  skua_atan2: "skua.atan2",

  skua_world_create: { name: "skua.createWorld", doc: "Creates an empty world. Destroy it when you are done." },
  skua_world_load: { name: "skua.loadWorld", parameters: { bytes: { as: "file" } } },
  skua_world_get: "World.getSettings",
  skua_world_set: { name: "World.setSettings", over: "skua_world_get" },
  skua_world_step: { name: "World.step", defaults: { seconds: "1 / this.getSettings().hz" } },
  skua_world_get_step_count: "World.getStepCount",
  skua_world_hash: { name: "World.hash", result: "hash" },
  skua_world_get_stats: "World.getStats",
  skua_world_get_bodies: "World.getBodies",
  skua_world_get_joints: "World.getJoints",
  skua_world_get_generators: "World.getGenerators",
  skua_world_get_poses: {
    name: "World.getPoses",
    defaults: { fraction: "1" },
    result: "floats",
    doc:
      "Returns x, y and angle for every body, starting at 3 × getBodyIndex(body). An index with no body has zeros. " +
      "`fraction` is as in getBodyStateBetween. The array is `reuse` if that has the right length, and otherwise new.",
  },
  skua_world_set_material_pair: "World.setMaterialPair",
  skua_world_remove_material_pair: "World.removeMaterialPair",
  skua_world_get_material_pairs: "World.getMaterialPairs",
  skua_world_get_events: { name: "World.getEvents", doc: "Returns what happened in the last step." },
  skua_world_draw: "World.draw",
  skua_world_explode: "World.explode",
  skua_world_save: "World.save",
  skua_world_reload: { name: "World.reload", parameters: { bytes: { as: "file" } } },
  skua_world_diff: {
    name: "World.diff",
    nullable: true,
    doc: "Returns the first place in which the two states differ, causes before effects, or null if they are equal.",
  },
  skua_world_clone: {
    name: "World.clone",
    inherits: true,
    doc: "Creates a world with the same state and handles, and no history.",
  },
  skua_world_copy: { name: "World.copyFrom", doc: "Takes on the state of `source`, and empties the history." },
  skua_world_resize_data: "World.resizeData",
  skua_world_tick: { name: "World.tick", defaults: { game: "skua.plainGame()", input: "new Uint8Array()" } },
  skua_world_emit: "World.emit",
  skua_world_get_game_events: "World.getGameEvents",
  skua_world_queue_command: { name: "World.queueCommand", ...NO_DATA },
  skua_world_get_commands: {
    name: "World.getCommands",
    doc: "Returns the running tick's commands, in order. Refuses a call outside a tick.",
  },
  skua_world_test_session: {
    name: "World.testSession",
    parameters: { out: { hidden: true } },
    doc:
      "Plays a session on copies of this world, as fast as it can, with clients that roll back in every frame. If " +
      'the tick depends on anything but its world, its input and its commands, this throws a "desync" that names ' +
      "the tick, object and field. The worlds and the authority that callbacks are given last only until they return.",
  },

  skua_body_create: "World.createBody",
  skua_body_destroy: "World.destroyBody",
  skua_body_exists: "World.hasBody",
  skua_body_get_index: "World.getBodyIndex",
  skua_body_get: { name: "World.getBody", doc: "Returns the definition as it is now. For the name, see getBodyName." },
  skua_body_set: { name: "World.setBody", over: "skua_body_get" },
  skua_body_get_name: { name: "World.getBodyName", doc: 'Returns the name, or "" if there is none.' },
  skua_body_find: {
    name: "World.findBody",
    nullable: true,
    doc:
      "Returns the body of lowest index with this name, or null. So that this null cannot pin a joint to the world, " +
      "createJoint then refuses a null end until the next step: leave the end out to mean the world.",
  },
  skua_body_get_state: "World.getBodyState",
  skua_body_get_state_between: "World.getBodyStateBetween",
  skua_body_get_mass: "World.getMass",
  skua_body_to_world: "World.toWorld",
  skua_body_to_local: "World.toLocal",
  skua_body_get_velocity_at: "World.getVelocityAt",
  skua_body_teleport: { name: "World.teleport", defaults: { angle: "this.getBodyState(body).angle" } },
  skua_body_get_precise_position: {
    name: "World.getPrecisePosition",
    doc: "Returns the position without rounding it to 32 bits, which is as coarse as 8 mm at 100 km from the origin.",
  },
  skua_body_teleport_precisely: {
    name: "World.teleportPrecisely",
    defaults: { angle: "this.getBodyState(body).angle" },
    doc: "As teleport, without rounding the position to 32 bits.",
  },
  skua_body_drop_through: "World.dropThrough",
  skua_body_set_ignored: { name: "World.setIgnored", defaults: { ignored: "true" } },
  skua_body_get_ignored: "World.getIgnored",
  skua_body_set_velocity: "World.setVelocity",
  skua_body_set_angular_velocity: "World.setAngularVelocity",
  skua_body_set_target: { name: "World.setBodyTarget", defaults: { angle: "this.getBodyState(body).angle" } },
  skua_body_wake: "World.wake",
  skua_body_apply_force: "World.applyForce",
  skua_body_apply_force_at: "World.applyForceAt",
  skua_body_apply_torque: "World.applyTorque",
  skua_body_apply_impulse: "World.applyImpulse",
  skua_body_apply_impulse_at: "World.applyImpulseAt",
  skua_body_apply_angular_impulse: "World.applyAngularImpulse",
  skua_body_get_force: "World.getForce",
  skua_body_get_torque: "World.getTorque",
  skua_body_clear_forces: "World.clearForces",
  skua_body_get_shapes: "World.getBodyShapes",
  skua_body_get_joints: "World.getBodyJoints",
  skua_body_get_contacts: "World.getContacts",
  skua_body_set_owner: "World.setOwner",
  skua_body_get_owner: "World.getOwner",

  skua_shape_add_circle: "World.addCircle",
  skua_shape_add_box: "World.addBox",
  skua_shape_add_capsule: "World.addCapsule",
  skua_shape_add_polygon: "World.addPolygon",
  skua_shape_add_segment: "World.addSegment",
  skua_shape_add_chain: "World.addChain",
  skua_shape_add_tile_map: "World.addTileMap",
  skua_shape_destroy: "World.destroyShape",
  skua_shape_exists: "World.hasShape",
  skua_shape_get: { name: "World.getShape", doc: "Returns the definition with the defaults filled in." },
  skua_shape_set: { name: "World.setShape", over: "skua_shape_get" },
  skua_shape_get_name: { name: "World.getShapeName", doc: 'Returns the name, or "" if there is none.' },
  skua_shape_find: { name: "World.findShape", nullable: true, doc: "Returns the first with this name, or null." },
  skua_shape_get_info: "World.getShapeInfo",
  skua_shape_get_points: "World.getShapePoints",
  skua_shape_get_overlaps: "World.getShapeOverlaps",
  skua_shape_get_tile_map: "World.getTileMap",
  skua_shape_get_cell: "World.getCell",
  skua_shape_set_cell: "World.setCell",
  skua_shape_get_cells: { name: "World.getCells", doc: "Returns every cell's value, row by row from the top." },
  skua_shape_get_cell_at: "World.getCellAt",
  skua_shape_get_cell_center: "World.getCellCenter",

  skua_character_create: "World.createCharacter",
  skua_character_exists: "World.hasCharacter",
  skua_character_get: "World.getCharacter",
  skua_character_set: { name: "World.setCharacter", over: "skua_character_get" },
  skua_world_get_characters: "World.getCharacters",
  skua_character_run: "World.run",
  skua_character_walk: "World.walk",
  skua_character_jump: "World.jump",
  skua_character_end_jump: "World.endJump",
  skua_character_crouch: { name: "World.crouch", defaults: { crouching: "true" } },
  skua_character_set_script: "World.setCharacterScript",
  skua_character_get_state: "World.getCharacterState",
  skua_query_move: "World.moveProbe",

  skua_soft_body_create: "World.createSoftBody",
  skua_soft_body_of: { name: "World.getSoftBodyOf", nullable: true },
  skua_world_get_soft_bodies: "World.getSoftBodies",
  skua_soft_body_get_state: "World.getSoftBodyState",
  skua_soft_body_set_stiffness: "World.setStiffness",
  skua_soft_body_set_pressure: "World.setPressure",
  skua_soft_body_get_links: "World.getLinks",
  skua_soft_body_get_outline: { name: "World.getOutline", defaults: { fraction: "1" } },
  skua_soft_body_get_vertices: {
    name: "World.getMeshVertices",
    defaults: { fraction: "1" },
    result: "floats",
    doc:
      "Returns x and y in the world, and x and y at rest, for each vertex of a mesh that fills the outline. The array " +
      "is `reuse` if that has the right length, and otherwise new.",
  },
  skua_soft_body_get_triangles: {
    name: "World.getMeshTriangles",
    doc: "Returns the mesh's triangles, which never change.",
  },
  skua_rope_create: {
    name: "World.createRope",
    before: "if ([def.a, def.b].includes(undefined)) wasm.skua_world_clear_error(self.address);",
  },
  skua_rope_get_points: { name: "World.getRopePoints", defaults: { piece: "0", fraction: "1" } },
  skua_rope_cut: "World.cutRope",
  skua_world_cut_ropes: "World.cutRopes",

  skua_joint_create: {
    name: "World.createJoint",
    // An end that is left out cannot have come from findBody.
    before: 'if (def.type !== "gear" && [def.a, def.b].includes(undefined)) wasm.skua_world_clear_error(self.address);',
    doc:
      "Refuses a joint from a body to itself, a limit whose low is above its high, any part that the type does not " +
      "take, and a null end in a step in which findBody found nothing. An end that is left out is the world. The " +
      "joint acts while both bodies are enabled and one is dynamic.",
  },
  skua_joint_destroy: "World.destroyJoint",
  skua_joint_exists: "World.hasJoint",
  skua_joint_get: "World.getJoint",
  skua_joint_set: { name: "World.setJoint", over: "skua_joint_get" },
  skua_joint_get_name: { name: "World.getJointName", doc: 'Returns the name, or "" if there is none.' },
  skua_joint_find: { name: "World.findJoint", nullable: true, doc: "Returns the first with this name, or null." },
  skua_joint_set_motor: {
    name: "World.setJointMotor",
    over: "skua_joint_get.motor",
    doc: "Changes the motor's fields that are given, for throttles that change every frame.",
  },
  skua_joint_set_target: "World.setJointTarget",
  skua_joint_get_state: "World.getJointState",

  skua_generator_create: "World.createGenerator",
  skua_generator_destroy: "World.destroyGenerator",
  skua_generator_exists: "World.hasGenerator",
  skua_generator_get: { name: "World.getGenerator", doc: "Returns the definition. See also getGeneratorParameters." },
  skua_generator_get_parameters: { name: "World.getGeneratorParameters", doc: "Returns a custom generator's bytes." },
  skua_generator_set: { name: "World.setGenerator", over: "skua_generator_get" },
  skua_generator_get_name: { name: "World.getGeneratorName", doc: 'Returns the name, or "" if there is none.' },
  skua_generator_find: {
    name: "World.findGenerator",
    nullable: true,
    doc: "Returns the first with this name, or null.",
  },
  skua_generator_get_share: "World.getGeneratorShare",
  skua_world_bind_force: { name: "World.bindForce", keepsBy: "number", parameters: { function: { name: "force" } } },

  skua_fluid_create: "World.createFluid",
  skua_fluid_destroy: "World.destroyFluid",
  skua_fluid_exists: "World.hasFluid",
  skua_fluid_get: { name: "World.getFluid", doc: "Returns the definition with the defaults filled in." },
  skua_fluid_set: {
    name: "World.setFluid",
    over: "skua_fluid_get",
    doc: "Changes the fields that are given, and wakes the fluid.",
  },
  skua_fluid_get_name: { name: "World.getFluidName", doc: 'Returns the name, or "" if there is none.' },
  skua_fluid_find: { name: "World.findFluid", nullable: true, doc: "Returns the first with this name, or null." },
  skua_world_get_fluids: "World.getFluids",
  skua_fluid_fill: "World.fillFluid",
  skua_fluid_add: "World.addParticles",
  skua_fluid_get_positions: {
    ...column("World.getFluidPositions", "each particle's x and y, as they were `lag` of a step ago, from 0 to 1."),
    defaults: { lag: "0" },
  },
  skua_fluid_get_velocities: column("World.getFluidVelocities", "x and y of each particle's velocity."),
  skua_fluid_get_tags: column("World.getFluidTags", "each particle's tag."),
  skua_particles_get: { name: "World.getParticles", doc: "Returns an object for each selected particle." },
  skua_particles_measure: "World.measureParticles",
  skua_particles_remove: { name: "World.removeParticles", doc: "Returns how many it removed." },
  skua_particles_set_tag: { name: "World.setParticleTag", doc: "Returns how many were selected." },
  skua_particles_stir: {
    name: "World.stirParticles",
    defaults: { share: "1" },
    doc: "Takes each velocity `share` of the way, from 0 to 1, to the one given. Returns how many were selected.",
  },
  skua_tap_create: "World.createTap",
  skua_tap_destroy: { name: "World.destroyTap", doc: "What it poured stays." },
  skua_tap_exists: "World.hasTap",
  skua_tap_get: { name: "World.getTap", doc: "Returns the definition as it is now." },
  skua_tap_set: {
    name: "World.setTap",
    over: "skua_tap_get",
    doc: "Changes the fields that are given, but not `type`.",
  },
  skua_tap_get_count: "World.getTapCount",
  skua_tap_get_name: { name: "World.getTapName", doc: 'Returns the name, or "" if there is none.' },
  skua_tap_find: { name: "World.findTap", nullable: true, doc: "Returns the first with this name, or null." },
  skua_world_get_taps: "World.getTaps",

  skua_query_cast_ray: { name: "World.castRay", nullable: "shape" },
  skua_query_cast_shape: { name: "World.castShape", nullable: "shape" },
  skua_query_cast_ray_as_seen: { name: "World.castRayAsSeen", nullable: "shape" },
  skua_query_cast_shape_as_seen: { name: "World.castShapeAsSeen", nullable: "shape" },
  skua_query_cast_ray_all: "World.castRayAll",
  skua_query_cast_shape_all: "World.castShapeAll",
  skua_query_overlap_point: "World.overlapPoint",
  skua_query_overlap_bounds: "World.overlapBounds",
  skua_query_overlap_shape: "World.overlapShape",
  skua_query_penetration: { name: "World.penetration", nullable: "shape" },
  skua_query_penetration_all: "World.penetrationAll",
  skua_query_nearest: {
    name: "World.nearest",
    nullable: "shape",
    defaults: { range: "Infinity" },
    parameters: { range: { unlimited: true } },
    doc: "Returns the nearest point of any shape within `range` metres, or null.",
  },

  skua_history_reset: "World.resetHistory",
  skua_history_save: "World.saveSnapshot",
  skua_history_restore: "World.restoreSnapshot",
  skua_history_has: "World.hasSnapshot",
  skua_history_get_hash: { name: "World.getSnapshotHash", result: "hash" },
  skua_history_get_info: "World.getHistoryInfo",
  skua_random_seed: { name: "World.seedRandom", parameters: { seed: { as: "bits" } } },
  skua_random_bits: "World.randomBits",
  skua_random_int: "World.randomInt",
  skua_random_float: "World.randomFloat",

  skua_flight_preset: "skua.flightPreset",
  skua_airframe_preset: "skua.airframePreset",
  skua_flight_evaluate: "skua.evaluateFlight",
  skua_airplane_create: { name: "World.createAirplane", doc: "Builds an airplane, whole or not at all." },
  skua_airplane_find: "World.findAirplane",
  skua_airplane_set_controls: { name: "World.setAirplaneControls", over: "skua_generator_get.controls" },
  skua_airplane_get_forces: "World.getAirplaneForces",
  skua_airplane_destroy: "World.destroyAirplane",

  skua_ballistics_scale: "skua.scaleProjectile",
  skua_ballistics_aim: "skua.aimInVacuum",
  skua_slingshot_pull: "skua.pullSlingshot",
  skua_body_scale_speed: "World.scaleSpeed",
  skua_body_launch: "World.launch",
  skua_body_preview: { name: "World.preview", list: "path" },
  skua_body_aim: "World.aim",

  skua_clock_advance: {
    name: "Clock.advance",
    doc: "Adds the seconds since the last advance, and returns the clock. Refuses negative time.",
  },

  skua_plain_game: "skua.plainGame",
  skua_recorder_create: { name: "World.createRecorder", doc: "Starts a recording at the world's present state." },
  skua_recorder_add_tick: { name: "Recorder.addTick", defaults: { input: "new Uint8Array()" } },
  skua_recorder_add_change: "Recorder.addChange",
  skua_recorder_finish: "Recorder.finish",
  skua_recorder_take: "Recorder.take",
  skua_is_replay: "skua.isReplay",
  skua_replay_open: {
    name: "skua.openReplay",
    parameters: { bytes: { as: "file" } },
    keeps: true,
    doc: "Copies the bytes, checks every checksum, and indexes the ticks. Refuses bytes that are damaged or too new.",
  },
  skua_replay_get_info: "Replay.getInfo",
  skua_replay_get_keyframes: "Replay.getKeyframes",
  skua_replay_get_changes: {
    name: "Replay.getChanges",
    doc: "Returns the ticks at which the world was changed for another, in order. Each is a keyframe.",
  },
  skua_replay_get_commands: { name: "Replay.getCommands", doc: "Refuses a tick that the replay does not hold." },
  skua_replay_get_input: { name: "Replay.getInput", doc: "Refuses a tick that the replay does not hold." },
  skua_replay_run_tick: "Replay.runTick",
  skua_replay_get_hash: { name: "Replay.getHash", result: "hash" },
  skua_replay_seek: { name: "Replay.seek", forgives: "this.getInfo().approximate" },
  skua_replay_verify: {
    name: "Replay.verify",
    nullable: "found",
    reports: true,
    doc: "Plays the whole replay in `world`, and returns the first hash that is not the recorded one, or null.",
  },
  skua_replay_diff: "Replay.diff",

  skua_authority_create: {
    name: "World.createAuthority",
    keeps: true,
    doc: "Starts a session at the world's present state, with ticks at the world's hz from `now` (in seconds) on.",
  },
  skua_authority_resume: { name: "World.resumeAuthority", keeps: true },
  skua_authority_get_checkpoint: { name: "Authority.getCheckpoint", doc: "Returns the session as it stands." },
  skua_authority_admit_as: "Authority.admitAs",
  skua_authority_keep_seat: "Authority.keepSeat",
  skua_authority_connect: "Authority.connect",
  skua_authority_disconnect: "Authority.disconnect",
  skua_authority_receive: "Authority.receive",
  skua_authority_advance: "Authority.advance",
  skua_authority_take: { name: "Authority.take", ...PACKET },
  skua_authority_dismiss: "Authority.dismiss",
  skua_authority_admit: { name: "Authority.admit", defaults: { seat: "skua.NO_SEAT" } },
  skua_authority_command: { name: "Authority.command", ...NO_DATA },
  skua_authority_send: { name: "Authority.send", ...NO_DATA },
  skua_authority_broadcast: { name: "Authority.broadcast", ...NO_DATA },
  skua_authority_get_messages: "Authority.getMessages",
  skua_authority_change_world: "Authority.changeWorld",
  skua_authority_get_peer: "Authority.getPeer",
  skua_authority_get_info: "Authority.getInfo",
  skua_authority_get_players: { name: "Authority.getPlayers", doc: "Returns every seat, in order." },
  skua_client_create: {
    name: "World.createClient",
    keeps: true,
    after: "watchDesyncs(made, def.onDesync);",
    doc: "Makes a client that predicts in this world, whose state and history it will replace. `now` is in seconds.",
  },
  skua_client_receive: "Client.receive",
  skua_client_add_level: "Client.addLevel",
  skua_client_set_view: {
    name: "Client.setView",
    doc: "Replaces the whole view: what is left out is off. The clock moves to it gently.",
  },
  skua_client_advance: {
    name: "Client.advance",
    parameters: { input: { nullable: true } },
    after: "reportDesync(this);",
  },
  skua_client_send: { name: "Client.send", ...NO_DATA },
  skua_client_request: { name: "Client.request", ...NO_DATA },
  skua_client_get_messages: { name: "Client.getMessages", doc: "Returns those that the last advance brought." },
  skua_client_get_desync: {
    name: "Client.getDesync",
    nullable: "found",
    doc: "Returns the latest desync that has been mended, or null.",
  },
  skua_client_take: { name: "Client.take", ...PACKET },
  skua_client_reconnect: "Client.reconnect",
  skua_client_get_checkpoint: {
    name: "Client.getCheckpoint",
    doc:
      "Returns the session at the last tick that a `standby` client has received, even after an ending. A client " +
      "knows no keys, so an authority that goes on from it frees each seat that keepSeat has not named a key for.",
  },
  skua_client_leave: "Client.leave",
  skua_client_get_info: "Client.getInfo",
  skua_client_get_players: { name: "Client.getPlayers", doc: "Returns every seat, in order." },
  skua_client_get_poses: { name: "Client.getPoses", result: "floats" },
  skua_client_get_pose: "Client.getPose",
  skua_client_get_id: {
    name: "Client.getId",
    doc:
      "A rollback can give a body another handle, and its handle to another body. Its id stays: a number from 1 up " +
      "that this client gives to no other.",
  },
  skua_client_get_ids: { name: "Client.getIds", doc: "Returns each body's id at its index, with 0 for none." },
  skua_client_get_changes: "Client.getChanges",
  skua_client_get_notices: "Client.getNotices",

  // The games, which only the playground's engine has.
  slingshot_start: "slingshot.start",
  slingshot_game: "slingshot.game",
  slingshot_tick: "slingshot.tick",
  slingshot_encode_input: "slingshot.encodeInput",
  slingshot_get_level: "slingshot.getLevel",
  slingshot_get_state: "slingshot.getState",
  slingshot_get_queue: "slingshot.getQueue",
  slingshot_get_pieces: "slingshot.getPieces",
  slingshot_get_happenings: "slingshot.getHappenings",
  slingshot_get_pull: "slingshot.getPull",
  slingshot_preview: { name: "slingshot.preview", limited: true },
  slingshot_shot_input: "slingshot.shotInput",
  slingshot_find_hint: "slingshot.findHint", // (world, scratch, {} or the last result, steps) gives the search
  platformer_start: "platformer.start",
  platformer_game: "platformer.game",
  platformer_encode_input: "platformer.encodeInput",
  platformer_moderator_update: "PlatformerModerator.update",
  platformer_get_state: "platformer.getState",
  platformer_get_heroes: { name: "platformer.getHeroes", doc: "Returns one for each seat, in order." },
  platformer_get_props: { name: "platformer.getProps", doc: "A prop keeps its index for the whole level." },
  platformer_get_crumbling: { name: "platformer.getCrumbling", doc: "Returns the cells that are about to give way." },
  dogfight_start: "dogfight.start",
  dogfight_game: "dogfight.game",
  dogfight_encode_input: "dogfight.encodeInput",
  dogfight_bot_input: "dogfight.botInput",
  dogfight_get_map: "dogfight.getMap",
  dogfight_get_terrain: "dogfight.getTerrain",
  dogfight_get_runways: "dogfight.getRunways",
  dogfight_get_seats: { name: "dogfight.getSeats", doc: "Returns every seat, in order." },
  dogfight_get_bullets: { name: "dogfight.getBullets", doc: "" },
  dogfight_get_crates: { name: "dogfight.getCrates", doc: "A crate is a square about its origin." },
};
