use std::path::PathBuf;

/// Any error that ends an app. It is shown to the player as one line.
pub type Failure = Box<dyn std::error::Error + Send + Sync>;

/// What can go wrong around an app. Each message says what to do.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No window can be opened.
    #[error(
        "there is no display to open a window on. Run this from a desktop, or use `shot` or `film` to draw to a file"
    )]
    NoDisplay,
    /// The window system is there, but cannot be used.
    #[error(
        "cannot open a window ({0}). Check that the display is running and, on Debian or Ubuntu, that \
         libxkbcommon-x11-0, libx11-xcb1, libxcursor1 and libxi6 are installed"
    )]
    Window(String),
    /// No graphics driver answers.
    #[error(
        "found no graphics driver that works. Install your GPU's Vulkan or OpenGL driver; on Debian or \
         Ubuntu, mesa-vulkan-drivers and libvulkan1 work even with no GPU. If WGPU_BACKEND is set, try without it"
    )]
    NoGpu,
    /// The driver failed.
    #[error(
        "the graphics driver failed ({0}). Try a smaller picture, or another driver with WGPU_BACKEND=gl"
    )]
    Gpu(String),
    /// A picture is too large.
    #[error("this GPU draws at most {0} pixels each way: ask for a smaller size")]
    TooLarge(u32),
    /// A file cannot be written.
    #[error("cannot write {}: {source}", path.display())]
    Write {
        /// The file.
        path: PathBuf,
        /// Why not.
        source: Failure,
    },
}
