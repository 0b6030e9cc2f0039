/** The step in each direction, clockwise from east. */
export const DX = /* @__PURE__ */ new Int8Array([1, 1, 0, -1, -1, -1, 0, 1]);
export const DY = /* @__PURE__ */ new Int8Array([0, 1, 1, 1, 0, -1, -1, -1]);
