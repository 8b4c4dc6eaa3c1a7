// swift-tools-version:5.9
import PackageDescription

// SwiftPM does not run cargo. docs/swift.md says how the C library gets here.
#if os(macOS)
let library = Target.binaryTarget(name: "CGiveway", path: "ffi/swift/CGiveway.xcframework")
#else
let library = Target.systemLibrary(name: "CGiveway", path: "ffi/swift/CGiveway", pkgConfig: "giveway")
#endif

let package = Package(
    name: "Giveway",
    platforms: [.macOS(.v11), .iOS(.v14)],
    products: [.library(name: "Giveway", targets: ["Giveway"])],
    targets: [
        library,
        .target(name: "Giveway", dependencies: ["CGiveway"], path: "ffi/swift/Giveway"),
        .executableTarget(name: "four-situations", dependencies: ["Giveway"], path: "examples/swift"),
        .testTarget(name: "GivewayTests", dependencies: ["Giveway"], path: "ffi/tests/swift"),
    ]
)
