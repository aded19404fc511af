// A page's picture. It is the answer to a call, so it has no address that someone else could try.

import { query } from "./server.js";

const addresses = new WeakMap();
const unused = new FinalizationRegistry((address) => URL.revokeObjectURL(address));

/** Undefined until it has come. Reading a page turns it upright, so it is fetched again then. */
export function pictureOf({ id, is_read }, isSmall = false) {
  const file = query("page_picture", { page_id: id, is_small: isSmall }, { version: is_read });
  if (file && !addresses.has(file)) {
    addresses.set(file, URL.createObjectURL(file.blob));
    unused.register(file, addresses.get(file));
  }
  return file && addresses.get(file);
}
