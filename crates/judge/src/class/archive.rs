//! Unpacks zip, tar and tar.gz archives safely.
//!
//! Only files and folders come out, never symbolic links, and `..` or a leading `/` is dropped from
//! a name. So nothing is written outside the target folder. Bytes are counted as they are written,
//! whatever sizes the archive claims.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::path::{Path, PathBuf};

use flate2::bufread::{DeflateDecoder, GzDecoder};
use rawzip::{CompressionMethod, RECOMMENDED_BUFFER_SIZE, ZipArchive};
use tar::EntryType;

use super::tree;

/// What a file or a folder costs the disk, however empty it is.
const BLOCK_BYTES: u64 = 4096;
const GZIP_MAGIC: &[u8] = b"\x1f\x8b";
const ZIP_MAGICS: [&[u8]; 2] = [b"PK\x03\x04", b"PK\x05\x06"];
/// The characters from 0x80 of code page 437, in which Windows writes the names of a zip.
const CP437: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
    └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{a0}";

/// Rarer formats are turned into a tar by a program of the system.
pub struct Converter {
    magic: &'static [u8],
    /// A command that reads the file `archive` and prints a tar.
    pub command: &'static str,
    /// The Debian package that provides the command.
    pub package: &'static str,
}

const CONVERTERS: [Converter; 5] = [
    Converter { magic: b"\xfd7zXZ", command: "xz -dc archive", package: "xz-utils" },
    Converter { magic: b"BZh", command: "bzip2 -dc archive", package: "bzip2" },
    Converter { magic: b"\x28\xb5\x2f\xfd", command: "zstd -dc archive", package: "zstd" },
    Converter {
        magic: b"7z\xbc\xaf",
        command: "bsdtar -cf - @archive",
        package: "libarchive-tools",
    },
    Converter { magic: b"Rar!\x1a", command: "bsdtar -cf - @archive", package: "libarchive-tools" },
];

pub fn is_archive(path: &Path) -> bool {
    const EXTENSIONS: [&str; 11] =
        ["zip", "tar", "gz", "tgz", "xz", "txz", "bz2", "tbz2", "zst", "7z", "rar"];
    EXTENSIONS.contains(&tree::extension(path).as_str())
}

/// The converter that an archive needs, if [`Unpacker`] cannot read its format.
pub fn converter(archive: &Path) -> Option<&'static Converter> {
    let start = tree::head(archive, 8);
    CONVERTERS.iter().find(|converter| start.starts_with(converter.magic))
}

/// Unpacks any number of archives, which share one limit on their total size.
pub struct Unpacker {
    max_bytes: u64,
    bytes_left: u64,
}

impl Unpacker {
    pub fn new(max_bytes: u64) -> Self {
        Self { max_bytes, bytes_left: max_bytes }
    }

    /// Students misname archives, so the format is told from the first bytes.
    pub fn unpack(&mut self, archive: &Path, folder: &Path) -> io::Result<()> {
        let mut file = BufReader::new(File::open(archive)?);
        let start = file.fill_buf()?;
        if ZIP_MAGICS.iter().any(|magic| start.starts_with(magic)) {
            self.unpack_zip(file.into_inner(), folder).map_err(in_plain_words)
        } else if start.starts_with(GZIP_MAGIC) {
            self.unpack_tar(PaddedGzip(Some(GzDecoder::new(file))), folder)
        } else {
            self.unpack_tar(file, folder)
        }
    }

    pub fn unpack_tar(&mut self, tar: impl Read, folder: &Path) -> io::Result<()> {
        // Headers and skipped entries are never written, so the stream has a limit of its own.
        let mut archive = tar::Archive::new(tar.take(2 * self.max_bytes));
        let unpacked = archive.entries().and_then(|mut entries| {
            entries.try_for_each(|entry| self.unpack_tar_entry(entry?, folder))
        });
        // The checksum of a gzip stream is verified only when its end is read.
        let drained = unpacked.and_then(|()| io::copy(&mut archive.into_inner(), &mut io::sink()));
        drained.map(drop).map_err(in_plain_words)
    }

    fn unpack_tar_entry(
        &mut self,
        mut entry: tar::Entry<impl Read>,
        folder: &Path,
    ) -> io::Result<()> {
        let path = path_inside(folder, &entry.path_bytes());
        match entry.header().entry_type() {
            EntryType::Directory => self.make_folder(&path),
            EntryType::Regular | EntryType::GNUSparse => self.write_file(&path, &mut entry),
            // A hard link repeats an earlier file of the archive.
            EntryType::Link => {
                let original = path_inside(folder, &entry.link_name_bytes().unwrap_or_default());
                match original != path && tree::is_file_within(folder, &original) {
                    true => self.write_file(&path, &mut File::open(original)?),
                    false => Ok(()),
                }
            }
            _ => Ok(()),
        }
    }

    fn unpack_zip(&mut self, file: File, folder: &Path) -> io::Result<()> {
        let mut buffer = vec![0; RECOMMENDED_BUFFER_SIZE];
        let archive = ZipArchive::from_file(file, &mut buffer).map_err(io::Error::other)?;
        let mut headers = archive.entries(&mut buffer);
        while let Some(header) = headers.next_entry().map_err(io::Error::other)? {
            let name = header.file_path().as_bytes();
            let path = path_inside(folder, name);
            if header.is_dir() || name.ends_with(b"\\") {
                self.make_folder(&path)?;
                continue;
            } else if header.mode().is_symlink() {
                continue;
            } else if header.flags().is_encrypted() {
                return Err(io::Error::new(ErrorKind::Unsupported, "it needs a password"));
            }
            // Entries may share their data, so bytes that are read and never written count too.
            self.charge(
                header.compressed_size_hint().saturating_sub(header.uncompressed_size_hint()),
            )?;
            let entry = archive.get_entry(header.wayfinder()).map_err(io::Error::other)?;
            let contents: Box<dyn Read> = match header.compression_method() {
                CompressionMethod::STORE => Box::new(entry.reader()),
                CompressionMethod::DEFLATE => {
                    Box::new(DeflateDecoder::new(BufReader::new(entry.reader())))
                }
                _ => {
                    let cause = "it is not compressed with deflate";
                    return Err(io::Error::new(ErrorKind::Unsupported, cause));
                }
            };
            self.write_file(&path, &mut entry.verifying_reader(contents))?;
        }
        Ok(())
    }

    fn make_folder(&mut self, path: &Path) -> io::Result<()> {
        let new_folders = path.ancestors().take_while(|path| !path.exists()).count();
        self.charge(BLOCK_BYTES * new_folders.max(1) as u64)?;
        fs::create_dir_all(path)
    }

    fn write_file(&mut self, path: &Path, contents: &mut dyn Read) -> io::Result<()> {
        // A name such as `..` is left with no part, so its path is the target folder itself.
        if path.is_dir() {
            return Err(ErrorKind::InvalidData.into());
        }
        self.make_folder(path.parent().unwrap_or(path))?;
        let written = io::copy(&mut contents.take(self.bytes_left + 1), &mut File::create(path)?)?;
        tree::make_runnable(path)?;
        self.charge(written)
    }

    fn charge(&mut self, bytes: u64) -> io::Result<()> {
        self.bytes_left = self.bytes_left.checked_sub(bytes).ok_or_else(|| {
            let cause = format!("it holds more than {} MiB", self.max_bytes >> 20);
            io::Error::new(ErrorKind::FileTooLarge, cause)
        })?;
        Ok(())
    }
}

/// Keeps the system's errors and ours. The decoders' messages would mean nothing to a student.
fn in_plain_words(error: io::Error) -> io::Error {
    let is_ours = matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::FileTooLarge);
    match is_ours || error.raw_os_error().is_some() {
        true => error,
        false => io::Error::other("it is damaged, or neither a zip nor a tar"),
    }
}

/// Where an entry of this name goes. The result is always in `folder`.
fn path_inside(folder: &Path, name: &[u8]) -> PathBuf {
    // Many tools write UTF-8 without setting the zip's flag for it, so the bytes decide.
    let decode = |&byte: &u8| match byte.checked_sub(0x80) {
        Some(index) => CP437.chars().nth(index.into()).unwrap_or('_'),
        None => char::from(byte),
    };
    let name =
        str::from_utf8(name).map_or_else(|_| name.iter().map(decode).collect(), str::to_owned);
    // On Windows, a colon would name a drive, and dots or spaces at the end are ignored.
    let name = name.replace([':', '\0'], "_");
    let is_name = |part: &&str| !part.trim_end_matches(['.', ' ']).is_empty();
    folder.join(name.split(['/', '\\']).filter(is_name).collect::<PathBuf>())
}

/// Reads every member of a gzip file, and ignores the zeros with which macOS pads the last one.
struct PaddedGzip(Option<GzDecoder<BufReader<File>>>);

impl Read for PaddedGzip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let length = member.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            let has_next = member.get_mut().fill_buf()?.first() == GZIP_MAGIC.first();
            self.0 =
                self.0.take().filter(|_| has_next).map(|done| GzDecoder::new(done.into_inner()));
        }
        Ok(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::Scratch;
    use puzzle::random::Random;

    /// Each sample holds an empty folder, a link, a long name, and names that aim outside.
    const SAMPLES: [&[u8]; 4] = [
        include_bytes!("../../../../tests/samples/judging/archives/plain.zip"),
        include_bytes!("../../../../tests/samples/judging/archives/zip64.zip"),
        include_bytes!("../../../../tests/samples/judging/archives/gnu.tar.gz"),
        include_bytes!("../../../../tests/samples/judging/archives/pax.tar.gz"),
    ];

    /// The name and size of each entry that lands in the folder. Nothing may land beside it.
    fn unpack(archive: &[u8], max_bytes: u64) -> io::Result<Vec<String>> {
        let scratch = Scratch::new()?;
        let (file, folder) = (scratch.path().join("archive"), scratch.path().join("a/b/inside"));
        fs::write(&file, archive)?;
        fs::create_dir_all(&folder)?;
        let unpacked = Unpacker::new(max_bytes).unpack(&file, &folder);
        assert_eq!(tree::walk(scratch.path(), |path| path == folder)?.len(), 3);
        let entries = tree::walk(&folder, |_| false)?;
        assert!(entries.iter().all(|(_, kind)| !kind.is_symlink()));
        let size = |path: &Path| fs::read(folder.join(path)).map_or(0, |bytes| bytes.len() as u64);
        assert!(entries.iter().map(|(path, _)| size(path)).sum::<u64>() <= max_bytes + 1);
        unpacked.map(|()| {
            entries.iter().map(|(path, _)| format!("{} {}", path.display(), size(path))).collect()
        })
    }

    #[test]
    fn every_name_lands_inside_and_links_are_dropped() {
        let long = format!("tp/{}é.c 4", "x".repeat(120));
        let wanted = [
            "link 0",
            "rooted.c 2",
            "tp 0",
            "up.c 1",
            "link/through.c 3",
            "tp/obj 0",
            "tp/windows.c 5",
            &long,
            "tp/zeros 1048576",
        ];
        for archive in SAMPLES {
            assert_eq!(unpack(archive, 2 << 20).unwrap(), wanted);
            let too_large = unpack(archive, 1 << 20).unwrap_err();
            assert_eq!(too_large.to_string(), "it holds more than 1 MiB");
            assert!(unpack(&archive[..archive.len() - 9], 2 << 20).is_err());
        }
        let padded_by_macos = [SAMPLES[3], &[0; 5000]].concat();
        assert_eq!(unpack(&padded_by_macos, 2 << 20).unwrap(), wanted);
    }

    #[test]
    fn names_from_windows_keep_their_accents() {
        assert_eq!(CP437.chars().count(), 128);
        let names = [&b"Ren\x82e"[..], b"Ren\x8ae", "Renée".as_bytes()];
        let paths = names.map(|name| path_inside("".as_ref(), name));
        assert_eq!(paths, ["Renée", "Renèe", "Renée"].map(PathBuf::from));
    }

    #[test]
    fn a_tar_may_start_like_a_zip_and_hold_hard_links() {
        let (mut tar, mut header) = (tar::Builder::new(Vec::new()), tar::Header::new_gnu());
        header.set_size(3);
        tar.append_data(&mut header, "PKmain.c", &b"int"[..]).unwrap();
        header.set_size(0);
        header.set_entry_type(EntryType::Link);
        tar.append_link(&mut header, "same.c", "PKmain.c").unwrap();
        tar.append_link(&mut header, "outside.c", "../../../archive").unwrap();
        assert_eq!(
            unpack(&tar.into_inner().unwrap(), 1 << 20).unwrap(),
            ["PKmain.c 3", "same.c 3"]
        );
    }

    #[test]
    fn damage_never_panics_or_escapes() {
        let mut tar = Vec::new();
        GzDecoder::new(SAMPLES[3]).take(12 << 10).read_to_end(&mut tar).unwrap();
        for seed in 0..400 {
            let random = &mut Random::new(seed);
            let mut archive = [SAMPLES[0], SAMPLES[1], SAMPLES[2], &tar][random.below(4)].to_vec();
            for _ in 0..1 + random.below(4) {
                let at = random.below(archive.len());
                archive[at] = [0, 0xff, b'.', b'/', random.word() as u8][random.below(5)];
            }
            let _ = unpack(&archive, 64 << 10);
        }
    }
}
