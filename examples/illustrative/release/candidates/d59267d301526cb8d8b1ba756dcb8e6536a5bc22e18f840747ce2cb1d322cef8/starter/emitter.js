export class Emitter {
  on(event, listener) {
    // TODO
  }

  once(event, listener) {
    // TODO
  }

  off(event, listener) {
    // TODO
  }

  emit(event, ...args) {
    // TODO
  }
}
