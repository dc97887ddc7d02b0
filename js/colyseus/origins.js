// Which pages may join. A client that sends no Origin is no page, and could send any.
import { isIP } from "node:net";

/** @param {string} text */
const parse = (text) => (URL.canParse(text) ? new URL(text) : undefined);

/** A URL's own `origin` is "null" for an app's scheme, such as capacitor:. @param {URL} url */
const originOf = (url) => `${url.protocol}//${url.host.toLowerCase()}`;

/** @param {URL} url */
const isLoopback = ({ hostname }) => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);

/**
 * Returns a test of a request's headers. Beyond `origins`, it passes a page of the machine that was asked, on any port,
 * if that was named by its number or as localhost. Equal domain names prove nothing, since the owner of any domain can
 * point it at this machine (DNS rebinding).
 * @param {readonly string[]} origins
 * @returns {(headers: import("node:http").IncomingHttpHeaders) => boolean}
 */
export function originPolicy(origins) {
  const allowed = origins.map((text) => {
    const url = parse(text);
    if (url?.host && !url.host.includes("*") && url.href.replace(/\/$/, "").toLowerCase() === originOf(url))
      return originOf(url);
    throw new TypeError(`an origin is a scheme and a host, such as https://example.com, not ${JSON.stringify(text)}`);
  });
  return ({ origin, host }) => {
    if (origin === undefined) return true;
    const [page, asked] = [parse(origin), parse(`http://${host}`)];
    if (page && allowed.includes(originOf(page))) return true;
    if (!page || !asked || !/^https?:$/.test(page.protocol)) return false;
    if (isLoopback(page)) return isLoopback(asked);
    return page.hostname === asked.hostname && isIP(page.hostname.replace(/[[\]]/g, "")) !== 0;
  };
}
