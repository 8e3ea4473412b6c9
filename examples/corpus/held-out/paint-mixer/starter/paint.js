// Given: you do not need to change this function.
export function toHex(channels) {
  return `#${channels.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}

export function toChannels(colour) {
  return []; // TODO
}

export function mix(first, second) {
  return ""; // TODO
}

export function isDark(colour) {
  return false; // TODO
}
