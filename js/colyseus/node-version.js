// Which releases of Node can host. Colyseus needs 22, and without the HTTP server's shouldUpgradeCallback, a request
// that offers another upgrade than WebSocket, as `curl --http2` does, is not answered as a plain one.

/** Returns the need in words, unless this Node meets it. */
export function nodeProblem(version = process.versions.node) {
  const [major = 0, minor = 0] = version.split(".").map(Number);
  if (major > 24 || (major === 24 && minor >= 9) || (major === 22 && minor >= 21)) return undefined;
  return `the host needs Node.js 22.21 or a later 22, or 24.9 or later, and this is ${version}`;
}
