// Why a join is turned down. Clients try again after 429 and 5xx, and give up after the others.

const STATUSES = {
  request: 400,
  room_name: 400,
  auth: 401,
  origin: 403,
  unknown_game: 404,
  room_full: 409,
  failed: 424,
  address: 429,
  busy: 503,
  full: 503,
  memory: 503,
  moving: 503,
  redis: 503,
  shutdown: 503,
};

export class Refusal extends Error {
  name = "Refusal";

  /**
   * @param {keyof typeof STATUSES} kind as the metrics name it
   * @param {string} message for the player
   */
  constructor(kind, message) {
    super(message);
    this.kind = kind;
    this.status = STATUSES[kind];
  }
}
