/** Short codes and the addresses that they stand for, in memory. */
export class Links {
  #byCode = new Map();

  shorten(url) {
    const code = (this.#byCode.size + 1).toString(36);
    this.#byCode.set(code, url);
    return code;
  }

  resolve(code) {
    return this.#byCode.get(code);
  }
}
