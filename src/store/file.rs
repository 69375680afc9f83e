//! Versioned files that are replaced whole or not at all, and never destroyed.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use atomic_write_file::AtomicWriteFile;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::format::printable;

/// The version of the files that this program writes.
pub const VERSION: u32 = 1;

#[derive(Deserialize)]
struct Header {
    version: u32,
}

pub fn name(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

pub fn write(path: &Path, value: &impl Serialize) -> Result<()> {
    let write = || -> io::Result<()> {
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(&serde_json::to_vec(value)?)?;
        file.write_all(b"\n")?;
        file.commit()
    };
    write().with_context(|| format!("cannot write {}", name(path)))
}

/// What a file holds, if it exists. One that is damaged or too new is renamed, and the error says so.
pub fn read<Raw: DeserializeOwned, T>(path: &Path, check: impl FnOnce(Raw) -> Result<T>) -> Result<Option<T>> {
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        bytes => bytes.with_context(|| format!("cannot read {}", name(path)))?,
    };
    let parse = || {
        let Header { version } = serde_json::from_slice(&bytes).context("is damaged")?;
        ensure!(version <= VERSION, "comes from a newer version of crosshatch");
        serde_json::from_slice(&bytes).map_err(Into::into).and_then(check).context("is damaged")
    };
    parse().map(Some).map_err(|why| {
        let free = (1..).map(|number| path.with_extension(format!("kept-{number}"))).find(|aside| !aside.exists());
        match free.filter(|aside| fs::rename(path, aside).is_ok()) {
            Some(aside) => anyhow!("a saved file {why}, and is kept as {}", name(&aside)),
            None => anyhow!("{} {why}, and is left as it is", name(path)),
        }
    })
}

/// The file whose lock stands for `path`, which cannot be locked itself because saving replaces it.
pub fn lock_file(path: &Path) -> Result<File> {
    let open = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        File::options().create(true).append(true).open(path.with_extension("lock"))
    };
    open().with_context(|| format!("cannot write in {}", name(path.parent().unwrap_or(path))))
}
