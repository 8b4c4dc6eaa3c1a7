import CGiveway
import Foundation

extension Crowd {
    /// A small record of a crowd's settings, map, units and orders, which every later release loads.
    ///
    /// A loaded crowd carries out the same orders, but not always by the same moves. Ids mean what they did.
    public struct Save: Hashable, Codable, Sendable {
        /// The bytes, which are the same in C and Rust.
        public let data: Data

        /// Takes bytes from elsewhere. They are checked when loaded.
        public init(data: Data) { self.data = data }
    }

    /// Everything about a crowd and its map that affects a later move, for rollback. Only this release reads it.
    ///
    /// Its checksum guards against accidents and not against forgery, so take only saves from strangers.
    public struct Checkpoint: Hashable, Codable, Sendable {
        /// The bytes. Equal states give equal ones on every platform.
        public let data: Data

        /// Takes bytes from elsewhere. They are checked when restored.
        public init(data: Data) { self.data = data }
    }

    /// The crowd of a save, on a new map. A short save may describe a vast map, so one above `maxBytes` is refused.
    public convenience init(_ save: Save, maxBytes: Int = 1 << 30) throws {
        var (def, mapBytes, crowdBytes) = (gw_crowd_def(), 0, 0)
        try check(save.data.withC { gw_crowd_def_of_save($0, $1, &def) })
        try check(gw_grid_size(&def.grid, &mapBytes))
        try check(gw_crowd_size(&def, &crowdBytes))
        guard crowdBytes <= max(maxBytes, 0) - mapBytes else { throw GivewayError.tooLarge }
        try self.init(map: TileMap(def.grid), def)
        try load(save)
    }

    /// Records the crowd and its map for a later session.
    public func save() throws -> Save {
        Save(data: Data(try list { gw_crowd_save(object.handle, map.handle, $0, $1, $2) }))
    }

    /// Replaces the crowd and its map with those of a save. The map must be of the same size and rules.
    public func load(_ save: Save) throws {
        try check(save.data.withC { gw_crowd_load(object.handle, map.handle, $0, $1) })
    }

    /// Records the crowd and its map as they are now.
    public func checkpoint() throws -> Checkpoint {
        let bytes = try list(expecting: checkpointGuess) { gw_crowd_checkpoint(object.handle, map.handle, $0, $1, $2) }
        checkpointGuess = bytes.count + bytes.count / 4
        return Checkpoint(data: Data(bytes))
    }

    /// Makes the crowd and its map exactly what they were at a checkpoint.
    public func restore(_ checkpoint: Checkpoint) throws {
        try check(checkpoint.data.withC { gw_crowd_restore(object.handle, map.handle, $0, $1) })
    }
}

extension Data {
    fileprivate func withC(_ body: (UnsafePointer<UInt8>?, Int) -> gw_status) -> gw_status {
        withUnsafeBytes { body($0.bindMemory(to: UInt8.self).baseAddress, $0.count) }
    }
}
