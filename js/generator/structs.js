// How C's types look in JavaScript. Fields are camelCase, and most need no line here. A field that no rule can convert,
// or whose comment names a default that neither a `preset` nor a rule deals with, fails the build.

/**
 * @typedef {object} Field
 * @property {string} [name]
 * @property {boolean} [hidden]
 * @property {boolean} [untyped] C's own: it is carried along, but is in no type
 * @property {boolean} [inputOnly] C leaves it empty in what it returns
 * @property {boolean} [nullable] a handle that may be null in what C returns, or bytes that may be null going in
 * @property {boolean} [inline] the fields of the struct that it points to stand in its place
 * @property {string} [count] the field that holds its length
 * @property {string} [context] the field that C hands back to this function
 * @property {boolean} [unlimited] Infinity is passed as SKUA_ANY_RANGE
 * @property {boolean} [always] a flag that is hidden, and set whenever its struct is given
 * @property {string} [none] an expression for the value in C that null stands for
 * @property {"plain" | "refused" | "null" | "infinite"} [zero] for where C gives zero a meaning of its own: zero is the
 *   default; zero is refused; zero is refused and null stands for it; or Infinity stands for it
 * @property {string} [fallback] an expression in `given`, `partial` and `name`, for when it is left out
 * @property {"hash" | "bits" | "floats" | "column" | "bool" | "file"} [as] a bigint; a number while that is exact; one
 *   Float32Array; a typed array with spare room; a flag; a file's contents
 * @property {{code: string, type: string}} [written] a writer from src/ and its type, where no rule fits
 * @property {string} [doc] replaces the header's comment
 */

/**
 * @typedef {object} Struct
 * @property {string} [name]
 * @property {string[] | "all"} [required]
 * @property {string} [presetOf] an expression in `given` and `name`, for the argument of `preset`
 * @property {string[]} [options] for a class: the only fields that may be given when one is made
 * @property {string} [preset] the C function whose result fills in what is left out
 * @property {string} [nullWithout] as a field of another struct, it is null where this field of its own is zero
 * @property {boolean} [open] it may have properties of the user's own
 * @property {Record<string, string>} [constant] the bodies of its functions, when C hands one out
 * @property {Record<string, Field>} [fields]
 * @property {Record<string, Field>} [added] fields that only JavaScript has, each of which is `written`
 * @property {string} [doc] replaces the header's comment
 */

/** @satisfies {Record<string, Field>} */
const RULES = {
  hidden: { hidden: true },
  nullable: { nullable: true },
  plain: { zero: "plain" },
  positive: { zero: "refused" },
  infinite: { zero: "infinite" },
  hash: { as: "hash" },
  color: { none: "0xffffffff", doc: "0xRRGGBB for drawing; default null, which shows the state of the body." },
  mixed: { none: "Math.fround(-1e30)", doc: "Default null, which is the usual mix." }, // SKUA_AUTO
  points: { count: "count" },
  name: { inputOnly: true, doc: "Need not be unique." },
};
const { hidden, nullable, plain, positive, infinite, hash, color, mixed, points, name } = RULES;

/** Giving a limit, a motor or a spring turns it on, unless it says `enabled: false`. */
const drive = { fields: { enabled: { fallback: "true", doc: "Default true." }, as_given: { always: true } } };

/**
 * A field that a new object needs where C's zero would quietly make nonsense of it.
 * @param {string} condition an expression in `given`
 */
const neededIf = (condition) => ({ fallback: `!partial && ${condition} ? missing(name, "given") : undefined` });
const ENABLED = "given.enabled !== false";
const TWO_ANCHORS = '(given.type === "distance" || given.type === "pulley")';
const ground = neededIf('given.type === "pulley"');
const anchorOfEnd = neededIf(`!given.local && ${TWO_ANCHORS}`);

/**
 * A joint's end that is left out is the world, but one that is there and undefined is a mistake.
 * @param {string} key
 */
const end = (key) => ({ ...nullable, fallback: `"${key}" in given ? missing(name, "a body, or null") : undefined` });

/** @type {Record<string, Struct>} */
export const STRUCTS = {
  skua_vec2: { required: "all" },
  skua_precise_vec2: { required: "all", open: true },
  skua_bounds: { required: "all" },
  skua_error: { name: "Warning" },
  skua_world_def: {
    preset: "skua_world_defaults",
    fields: {
      bounce_threshold: { doc: "Slower impacts do not bounce; default 1 m/s." },
      hit_threshold: { doc: "Slower impacts give no hit event; default 1 m/s." },
    },
  },
  skua_body_def: {
    preset: "skua_body_defaults",
    fields: {
      create_at: { doc: "The step count at which the body joins. Until then it is `pending`, and as if disabled." },
      destroy_at: { none: "2n ** 64n - 1n", doc: "The step count at which the body is destroyed; default: never." },
      name,
    },
  },
  skua_circle: { required: ["radius"] },
  skua_box: { required: ["size"] },
  skua_capsule: { required: "all" },
  skua_segment: { required: "all" },
  skua_polygon: { required: ["points"], fields: { points } },
  skua_chain: { required: ["points"], fields: { points } },
  skua_cell: {
    nullWithout: "tile",
    doc: "A cell of a tile map. An answer about another kind of shape has null for it.",
  },
  skua_tile_outline: { required: ["points"], fields: { points } },
  skua_tile: {
    doc: "A tile that gives no field of a material has the map's.",
    fields: { outlines: { count: "outline_count" }, material: { inline: true }, color: { zero: "null" } },
  },
  skua_tile_map: {
    required: ["columns", "rows"],
    fields: {
      cell_size: plain,
      tiles: { ...plain, count: "tile_count" },
      cells: { count: "cell_count", doc: "Row by row from the top; default: all empty." },
    },
  },
  skua_character_def: {
    preset: "skua_character_defaults",
    fields: { color, name },
  },
  skua_character_input: {
    required: ["at"],
    fields: {
      steers: { fallback: "(given.run ?? given.walk) !== undefined", doc: "Default: whether either is given." },
    },
  },
  skua_soft_body_def: { preset: "skua_soft_body_defaults", fields: { points, name } },
  skua_rope_def: {
    required: ["anchor_a", "anchor_b"],
    preset: "skua_rope_defaults",
    fields: {
      a: end("a"),
      b: end("b"),
      break_force: { ...infinite, doc: "N beyond which it snaps, with a joint's break event; default Infinity." },
      name,
    },
  },
  skua_surface: { nullWithout: "shape", doc: "A surface that a character or a probe touches." },
  skua_move_options: { preset: "skua_move_defaults" },
  skua_move_result: { fields: { result: hidden } },
  skua_material: {
    doc: "",
    preset: "skua_material_defaults",
    fields: { id: { name: "materialId", doc: "Any whole number, by which setMaterialPair names it." } },
  },
  skua_material_pair: {
    doc: "What contacts between two materials use in place of the usual mix.",
    required: ["a", "b"],
    preset: "skua_material_pair_defaults",
    fields: { friction: mixed, restitution: mixed },
  },
  skua_filter: { fields: { category: plain } },
  skua_shape_def: {
    preset: "skua_shape_defaults",
    fields: {
      density: { doc: "kg/m²; default 1, or 0 while it is a sensor" },
      auto_density: {
        fallback: "given.density === undefined ? undefined : false",
        doc: "Read from a sensor that was given no density. It then gets the usual one if it is made solid.",
      },
      material: { inline: true },
      color,
      name,
    },
  },

  skua_limit: { doc: "", fields: { ...drive.fields, high: neededIf(ENABLED) } },
  skua_motor: { fields: { ...drive.fields, max: neededIf(`given.speed && ${ENABLED}`) } },
  skua_linear_motor: { fields: { ...drive.fields, max: neededIf(`given.velocity && ${ENABLED}`) } },
  skua_spring: {
    fields: {
      ...drive.fields,
      hertz: neededIf(ENABLED),
      max: { ...infinite, doc: "The most force or torque that it may use; default Infinity." },
    },
  },
  skua_joint_def: {
    required: ["type"],
    preset: "skua_joint_defaults",
    presetOf: 'toJointType(given.type ?? missing(`${name}.type`, "given"), `${name}.type`)',
    fields: {
      a: end("a"),
      b: end("b"),
      anchor: neededIf(`!given.local && !${TWO_ANCHORS} && given.type !== "gear"`),
      anchor_a: anchorOfEnd,
      anchor_b: anchorOfEnd,
      length: {
        ...neededIf(`given.local && ${TWO_ANCHORS}`),
        doc: "Distance joints; for a pulley, a's side plus ratio × b's. Default: as placed.",
      },
      // A setter starts from the local form, so world points must not slip into it.
      local: { fallback: "(given.anchor ?? given.anchorA ?? given.anchorB ?? given.axis) ? false : undefined" },
      joint_a: nullable,
      joint_b: nullable,
      ground_a: ground,
      ground_b: ground,
      ratio: { zero: "null" },
      break_force: { ...infinite, doc: "N beyond which the joint is destroyed; default Infinity." },
      break_torque: { ...infinite, doc: "N·m beyond which the joint is destroyed; default Infinity." },
      name,
    },
  },
  skua_generator_def: {
    doc: "",
    required: ["type"],
    fields: {
      body: nullable,
      flight: { fallback: '!partial && given.type === "flight" ? {} : undefined' },
      parameters: { count: "parameter_size", inputOnly: true },
      name,
    },
  },

  skua_fluid_def: {
    preset: "skua_fluid_defaults",
    fields: {
      spacing: { doc: "m between particles at rest, from 2 mm; default 0.05 m. It cannot be changed." },
      density: { doc: "kg/m²; default 1, as for shapes" },
      color: { ...color, doc: "0xRRGGBB for drawing; default null, which leaves it to the painter." },
      name,
    },
  },
  skua_region: { fields: { points } },
  skua_fill: { required: ["region"] },
  skua_particle: { required: ["position"] },
  skua_selection: { doc: "Which particles a call is about.", fields: { fluid: plain, region: plain } },
  skua_amount: { fields: { result: hidden } },
  skua_tap_def: {
    doc: "Each type refuses the other's fields.",
    required: ["type"],
    fields: { fluid: nullable, body: nullable, name },
  },

  skua_flight: { preset: "skua_flight_preset", doc: "The angle of attack is from the velocity to the nose." },
  skua_airframe: { preset: "skua_airframe_preset", doc: "An airplane's build, drawn with its nose to the right." },
  skua_airplane_def: { preset: "skua_airplane_defaults", fields: { color } },
  skua_airplane: { required: "all", fields: { wheels: nullable } },
  skua_launch: { required: "all" },
  skua_slingshot: { required: ["max_pull", "max_speed"] },
  skua_preview_def: { required: ["launch"], fields: { step: positive, max_steps: positive } },
  skua_preview: { fields: { count: hidden, shape: nullable, body: nullable } },
  skua_aim_def: {
    required: ["from", "target", "speed"],
    fields: { tolerance: positive, step: positive, max_steps: positive },
  },

  skua_query_filter: { fields: { category: { zero: "null" } } },
  skua_probe: { fields: { points } },
  skua_cast_hit: { fields: { shape: { doc: "" }, result: hidden } },
  skua_penetration: { fields: { shape: { doc: "" }, result: hidden } },
  skua_nearest: { fields: { shape: { doc: "" }, result: hidden } },
  skua_explosion: { required: ["center", "impulse_per_meter"] },
  skua_contact: { fields: { points: { count: "point_count" } } },
  skua_move_event: { fields: { fell_asleep: { as: "bool", doc: "" } } },
  skua_break_event: { fields: { a: nullable, b: nullable } },
  skua_events: {
    fields: {
      contact_begins: { count: "contact_begin_count" },
      contact_ends: { count: "contact_end_count" },
      sensor_begins: { count: "sensor_begin_count" },
      sensor_ends: { count: "sensor_end_count" },
      hits: { count: "hit_count" },
      moves: { count: "move_count" },
      breaks: { count: "break_count" },
    },
  },
  skua_draw_options: { fields: { view: plain } },
  skua_figure: { fields: { body: nullable, generator: nullable } },
  skua_drawing: {
    fields: {
      figures: { count: "figure_count" },
      points: { count: "point_count", as: "floats", doc: "In the world: point i is at 2i and 2i + 1." },
    },
  },
  skua_clock: {
    doc: "",
    options: ["hz", "max_steps"],
    fields: {
      hz: { ...positive, fallback: "60", doc: "steps a second; default 60" },
      max_steps: {
        ...positive,
        fallback: "8",
        doc: "the most steps in one advance, so that a slow frame cannot cause a slower one; default 8",
      },
      steps: { doc: "how many steps to take now" },
      owed: { untyped: true },
    },
  },

  skua_load_options: {
    name: "FileOptions",
    fields: {
      on_warning: { context: "warning_context", doc: "Called for each thing in the file that is not honoured." },
    },
  },
  skua_game: {
    required: ["name", "tick"],
    open: true,
    constant: { tick: "world.tick(constant, input)" },
    doc: "A game's rules. All that they remember from tick to tick must be in the world: see World.data.",
    fields: {
      tick: {
        context: "context",
        doc: "Applies one tick's input and steps the world. Both may come from a stranger's file, so check their sizes.",
      },
      buttons: {
        doc:
          "The bits of a player's input that are buttons, byte by byte, such as a layout's `buttons`. A session gives " +
          "the tick each press and release of these exactly once, however short it was. Other bits may skip values.",
      },
    },
  },
  skua_recorder_def: { fields: { game: plain, keyframe_interval: positive } },
  skua_replay_options: { fields: { games: { count: "game_count" } } },
  skua_replay_info: { doc: "" },
  skua_mismatch: { fields: { found: hidden, recorded_hash: hash, hash } },

  skua_game_event: { required: ["kind"] },
  skua_authority_def: {
    preset: "skua_authority_defaults",
    required: ["game", "input_size"],
    fields: {
      game: { doc: "" },
      no_spectators: hidden,
      recorder: { doc: "Is given every tick until it refuses one. Destroying it destroys the authority." },
    },
  },
  skua_checkpoint: { required: ["level", "state"] },
  skua_peer: { doc: "One connection to an authority. No number is used twice." },
  skua_peer_info: {
    fields: {
      reason: { doc: 'The ending in words, or "".' },
      name: { doc: "" },
      key: { doc: "The player's secret." },
      desync: { doc: `Its latest, in its client's words, or "".` },
    },
  },
  skua_command: { fields: { data: { doc: "Like the input, it may come from a stranger." } } },
  skua_message: {
    fields: { peer: { ...nullable, doc: "That sent it to the authority; null in a client." }, data: { doc: "" } },
  },
  skua_client_def: {
    preset: "skua_client_defaults",
    required: ["game", "input_size"],
    fields: {
      game: { doc: "" },
      snap: { doc: "A larger correction is not smoothed, and nor is a teleport; default 5 m." },
    },
    added: {
      onDesync: {
        written: { code: "checkFunction", type: "(desync: Desync) => void" },
        doc: "Is called by `advance` once for each desync, when it has been mended. Default: a warning on the console.",
      },
    },
  },
  skua_desync: { fields: { found: hidden, message: { doc: "All that in words." } } },
  skua_change: { fields: { body: { ...nullable, doc: "Null if it has gone." } } },
  skua_session_test: {
    preset: "skua_session_test_defaults",
    required: ["game", "input_size"],
    fields: {
      input: {
        context: "context",
        written: { code: "store32(lendTestInput)", type: "(seat: number, tick: number) => Bytes" },
        doc: "Gives a player's `inputSize` bytes for a frame. By default they are random, and held for a while.",
      },
      host: {
        written: {
          code: "store32((host, name, test) => lendTestHost(host, name, test, adoptWorld, adoptAuthority))",
          type: "(authority: Authority, world: World) => void",
        },
        doc: "Is called after each of the authority's advances, with its world, to give commands or change the world.",
      },
    },
  },
  skua_client_info: { fields: { reason: { doc: 'The ending in words, or "".' }, checked_hash: hash } },

  slingshot_state: { fields: { bird: nullable } },
  slingshot_happening: { fields: { body: nullable } },
  platformer_level: { fields: { tiles: { count: "tile_count" }, objects: { count: "object_count" } } },
  platformer_moderator: { options: ["level_count"] },
  platformer_hero: { fields: { body: nullable } },
  platformer_prop: { fields: { body: nullable } },
  dogfight_seat: { fields: { body: nullable, front_wheel: nullable, tail_wheel: nullable } },
};

/** WebAssembly has one thread, one vector width and its own allocator, so there is nothing for a host to give. */
export const HIDDEN_TYPES = ["skua_host", "skua_allocator", "skua_jobs"];

/**
 * An enum's values are strings: SKUA_JOINT_REVOLUTE less its prefix is "revolute". A prefix is a regular expression.
 * @type {Record<string, string>}
 */
export const ENUM_PREFIXES = {
  skua_result: "SKUA_",
  skua_body_type: "SKUA_",
  skua_shape_type: "SKUA_SHAPE_",
  skua_tile_type: "SKUA_TILE_",
  skua_character_shape: "SKUA_CHARACTER_",
  skua_soft_type: "SKUA_SOFT_",
  skua_joint_type: "SKUA_JOINT_",
  skua_generator_type: "SKUA_GENERATOR_",
  skua_tap_type: "SKUA_TAP_",
  skua_scaling_mode: "SKUA_",
  skua_figure_type: "SKUA_FIGURE_",
  skua_figure_role: "SKUA_ROLE_",
  skua_seat_state: "SKUA_SEAT_",
  skua_transport: "SKUA_TRANSPORT_",
  skua_ending: "SKUA_(ENDED_)?",
  skua_client_phase: "SKUA_CLIENT_",
  skua_change_kind: "SKUA_CHANGE_",
  skua_verdict: "SKUA_NOTICE_",
  slingshot_kind: "SLINGSHOT_",
  slingshot_phase: "SLINGSHOT_",
  slingshot_action: "SLINGSHOT_",
  slingshot_happening_type: "SLINGSHOT_",
  platformer_stance: "PLATFORMER_",
  platformer_prop_kind: "PLATFORMER_",
  platformer_event_kind: "PLATFORMER_",
  platformer_message_kind: "PLATFORMER_",
  dogfight_pilot: "DOGFIGHT_",
  dogfight_event_kind: "DOGFIGHT_",
};
