// The default ids are hashes of absolute paths, so each checkout would build other files.
module.exports = { optimization: { moduleIds: "natural", chunkIds: "natural" } };
