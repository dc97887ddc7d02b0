// Answers each message after that many milliseconds, unless another comes first. See alarm.js.

/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

onmessage = ({ data }) => {
  clearTimeout(timer);
  timer = setTimeout(() => postMessage(0), data);
};
