//! What a name that is written to stands for.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::Error;

/// Linux follows as many. More can only be links that were changed on the way.
const MOST_LINKS: usize = 40;

#[derive(Debug)]
pub(super) enum Target {
    /// A file, which may not exist yet. No link leads on from here, since replacing one would cut it off.
    File(PathBuf),
    /// A pipe, a device, or a file that the process was handed open, which must not lose what it holds.
    Stream(PathBuf),
    /// These two are written through the process's own handles, whose position it shares with the shell.
    Stdout,
    Stderr,
}

impl Target {
    pub fn of(path: &Path) -> io::Result<Self> {
        // The system refuses a loop of links, and may refuse a stranger's link in a shared folder.
        if let Err(error) = fs::metadata(path)
            && error.kind() != ErrorKind::NotFound
        {
            return Err(error);
        }
        let (mut path, descriptors) = (path.to_owned(), fs::canonicalize("/dev/fd").ok());
        for _ in 0..MOST_LINKS {
            let folder = path.parent().unwrap_or(Path::new(""));
            if descriptors.is_some() && fs::canonicalize(folder).ok() == descriptors {
                return Ok(match path.file_name().and_then(|number| number.to_str()) {
                    Some("1") => Self::Stdout,
                    Some("2") => Self::Stderr,
                    _ => Self::Stream(path),
                });
            }
            let Ok(next) = fs::read_link(&path) else {
                let is_stream = fs::metadata(&path).is_ok_and(|found| !found.is_file() && !found.is_dir());
                return Ok(if is_stream { Self::Stream(path) } else { Self::File(path) });
            };
            path = folder.join(next);
        }
        Err(io::Error::other("too many levels of symbolic links"))
    }

    pub fn is_stream(&self) -> bool {
        !matches!(self, Self::File(_))
    }

    pub fn write<T>(&self, write: impl FnOnce(&mut dyn Write) -> Result<T, Error>) -> Result<T, Error> {
        match self {
            Self::Stdout => write(&mut io::stdout().lock()),
            Self::Stderr => write(&mut io::stderr().lock()),
            Self::Stream(path) => write(&mut File::options().append(true).open(path)?),
            Self::File(path) => {
                check_writable(path)?;
                let mut file = AtomicWriteFile::open(path)?;
                let result = write(&mut file)?;
                file.commit()?;
                Ok(result)
            }
        }
    }
}

/// Replacing a file asks only its folder for leave. A read-only one is kept from the superuser too.
fn check_writable(path: &Path) -> io::Result<()> {
    match File::options().write(true).open(path) {
        Ok(file) if file.metadata()?.permissions().readonly() => {
            Err(io::Error::new(ErrorKind::PermissionDenied, "Permission denied: the file is read-only"))
        }
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
        _ => Ok(()),
    }
}
