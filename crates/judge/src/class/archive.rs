//! Unpacks zip and tar.gz archives.
//!
//! Only files and folders come out, never links, and `..` or a leading `/` is dropped from a name.
//! So nothing is written outside the folder. Bytes are counted as they are written, whatever sizes
//! the archive claims.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use flate2::CrcReader;
use flate2::bufread::{DeflateDecoder, MultiGzDecoder};

use super::tree;

/// What a file or a folder costs the disk, however empty.
const BLOCK_BYTES: u64 = 4096;
const TAR_BLOCK: u64 = 512;
const MAX_NAME_BYTES: u64 = 64 << 10;
/// A zip's last record, with the longest comment.
const MAX_TRAILER_BYTES: u64 = 66 << 10;

pub fn is_archive(path: &Path) -> bool {
    ["zip", "tar", "gz", "tgz"].contains(&tree::extension(path).as_str())
}

/// Writes archives out, within one allowance for them all.
pub struct Unpacker {
    allowance: u64,
    left: u64,
}

impl Unpacker {
    pub fn new(allowance: u64) -> Self {
        Self { allowance, left: allowance }
    }

    /// Students misname archives, so the first bytes tell the format.
    pub fn unpack(&mut self, archive: &Path, folder: &Path) -> io::Result<()> {
        let mut file = BufReader::new(File::open(archive)?);
        let unpacked = match file.fill_buf()? {
            [b'P', b'K', ..] => self.zip(file, folder),
            [0x1f, 0x8b, ..] => self.tar(MultiGzDecoder::new(file), folder),
            _ => self.tar(file, folder),
        };
        let is_cut = |error: &io::Error| error.kind() == io::ErrorKind::UnexpectedEof;
        unpacked.map_err(|error| if is_cut(&error) { damaged() } else { error })
    }

    fn zip(&mut self, mut file: BufReader<File>, folder: &Path) -> io::Result<()> {
        let (entries, mut next) = zip_directory(&mut file)?;
        for _ in 0..entries {
            let header: [u8; 46] = record(&mut file, next, b"PK\x01\x02")?;
            let name = bytes(&mut file, number(&header[28..30]))?;
            let extra = bytes(&mut file, number(&header[30..32]))?;
            next = file.stream_position()? + number(&header[32..34]);
            // Zip64 moves the fields that overflow, in this order.
            let mut wide = zip64_field(&extra).chunks(8).map(number);
            let [_, packed, offset] = [24, 20, 42].map(|at| match number(&header[at..at + 4]) {
                0xffff_ffff => wide.next().unwrap_or(0),
                narrow => narrow,
            });
            let is_link = header[41] >> 4 == 0xa;
            if name.ends_with(b"/") || name.ends_with(b"\\") {
                self.write(folder, &name, None)?;
                continue;
            } else if is_link {
                continue;
            }
            let local: [u8; 30] = record(&mut file, offset, b"PK\x03\x04")?;
            file.seek_relative((number(&local[26..28]) + number(&local[28..30])) as i64)?;
            let data = (&mut file).take(packed);
            let mut contents: CrcReader<Box<dyn Read>> =
                CrcReader::new(match number(&header[10..12]) {
                    _ if header[8] & 1 == 1 => return Err(io::Error::other("it needs a password")),
                    0 => Box::new(data),
                    8 => Box::new(DeflateDecoder::new(data)),
                    _ => return Err(io::Error::other("it is not compressed with deflate")),
                });
            // Entries may share their data, so reading costs too.
            self.charge(packed.saturating_sub(number(&header[24..28])))?;
            self.write(folder, &name, Some(&mut contents))?;
            if u64::from(contents.crc().sum()) != number(&header[16..20]) {
                return Err(damaged());
            }
        }
        Ok(())
    }

    fn tar(&mut self, mut file: impl Read, folder: &Path) -> io::Result<()> {
        let mut long_name = None;
        loop {
            let mut header = [0; TAR_BLOCK as usize];
            file.read_exact(&mut header)?;
            if header.iter().all(|&byte| byte == 0) {
                // Only its end tells whether gzip's data is intact.
                return io::copy(&mut file.take(self.left), &mut io::sink()).map(drop);
            }
            let stated = octal(&header[148..156])?;
            header[148..156].fill(b' ');
            if stated != header.iter().map(|&byte| u64::from(byte)).sum() {
                return Err(damaged());
            }
            let size = octal(&header[124..136])?;
            let prefix =
                if &header[257..263] == b"ustar\0" { text(&header[345..500]) } else { b"" };
            let name =
                long_name.take().unwrap_or_else(|| [prefix, b"/", text(&header[..100])].concat());
            let mut data = (&mut file).take(size);
            match header[156] {
                b'5' => self.write(folder, &name, None)?,
                b'0' | 0 => self.write(folder, &name, Some(&mut data))?,
                b'L' => {
                    long_name = Some(text(&bytes(&mut data, size.min(MAX_NAME_BYTES))?).to_vec())
                }
                b'x' => long_name = pax_path(&bytes(&mut data, size.min(MAX_NAME_BYTES))?),
                _ => {}
            }
            let rest = data.limit() + size.next_multiple_of(TAR_BLOCK) - size;
            self.charge(TAR_BLOCK + rest + long_name.as_ref().map_or(0, |_| size))?;
            io::copy(&mut (&mut file).take(rest), &mut io::sink())?;
        }
    }

    /// Writes a file, or a folder if there are no contents.
    fn write(
        &mut self,
        folder: &Path,
        name: &[u8],
        contents: Option<&mut dyn Read>,
    ) -> io::Result<()> {
        // On Windows, a colon would name a drive, and dots or spaces at the end are ignored.
        let name = String::from_utf8_lossy(name).replace([':', '\0'], "_");
        let is_name = |part: &&str| !part.trim_end_matches(['.', ' ']).is_empty();
        let path: PathBuf = name.split(['/', '\\']).filter(is_name).collect();
        let path = folder.join(path);
        let created = path.ancestors().take_while(|path| !path.exists()).count();
        self.charge(BLOCK_BYTES * created.max(1) as u64)?;
        let Some(contents) = contents else { return fs::create_dir_all(path) };
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        let written = io::copy(&mut contents.take(self.left + 1), &mut File::create(&path)?)?;
        tree::make_runnable(&path)?;
        self.charge(written)
    }

    fn charge(&mut self, bytes: u64) -> io::Result<()> {
        let too_large =
            || io::Error::other(format!("it holds more than {} MiB", self.allowance >> 20));
        self.left = self.left.checked_sub(bytes).ok_or_else(too_large)?;
        Ok(())
    }
}

/// How many entries a zip has, and where their list starts.
fn zip_directory(file: &mut BufReader<File>) -> io::Result<(u64, u64)> {
    let length = file.seek(SeekFrom::End(0))?;
    let start = file.seek(SeekFrom::Start(length.saturating_sub(MAX_TRAILER_BYTES)))?;
    let trailer = bytes(file, length - start)?;
    let end = start + memchr::memmem::rfind(&trailer, b"PK\x05\x06").ok_or_else(damaged)? as u64;
    let narrow: [u8; 22] = record(file, end, b"PK\x05\x06")?;
    if let Ok(locator) = record::<20>(file, end.saturating_sub(20), b"PK\x06\x07") {
        let wide: [u8; 56] = record(file, number(&locator[8..16]), b"PK\x06\x06")?;
        return Ok((number(&wide[32..40]), number(&wide[48..56])));
    }
    Ok((number(&narrow[10..12]), number(&narrow[16..20])))
}

fn zip64_field(mut extra: &[u8]) -> &[u8] {
    while let Some((header, rest)) = extra.split_first_chunk::<4>() {
        let (field, rest) = rest.split_at(rest.len().min(number(&header[2..]) as usize));
        if number(&header[..2]) == 1 {
            return field;
        }
        extra = rest;
    }
    &[]
}

/// The name among lines of `LENGTH key=value`.
fn pax_path(records: &[u8]) -> Option<Vec<u8>> {
    records.split(|&byte| byte == b'\n').find_map(|line| {
        Some(line[memchr::memchr(b' ', line)?..].strip_prefix(b" path=")?.to_vec())
    })
}

fn record<const N: usize>(
    file: &mut BufReader<File>,
    at: u64,
    magic: &[u8],
) -> io::Result<[u8; N]> {
    let mut record = [0; N];
    file.seek(SeekFrom::Start(at))?;
    file.read_exact(&mut record)?;
    if record.starts_with(magic) { Ok(record) } else { Err(damaged()) }
}

fn bytes(file: &mut impl Read, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; length as usize];
    file.read_exact(&mut bytes).map(|()| bytes)
}

/// Little-endian.
fn number(bytes: &[u8]) -> u64 {
    bytes.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte))
}

fn octal(field: &[u8]) -> io::Result<u64> {
    let digits = str::from_utf8(text(field)).map_err(|_| damaged())?;
    u64::from_str_radix(digits.trim(), 8).map_err(|_| damaged())
}

/// Up to the first NUL.
fn text(field: &[u8]) -> &[u8] {
    &field[..memchr::memchr(0, field).unwrap_or(field.len())]
}

fn damaged() -> io::Error {
    io::Error::other("it is damaged, or neither a zip nor a tar.gz")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::Scratch;
    use puzzle::random::Random;

    /// Each holds an empty folder, a link, a long name, and names that aim outside.
    const SAMPLES: [&[u8]; 4] = [
        include_bytes!("../../../../tests/samples/judging/archives/plain.zip"),
        include_bytes!("../../../../tests/samples/judging/archives/zip64.zip"),
        include_bytes!("../../../../tests/samples/judging/archives/gnu.tar.gz"),
        include_bytes!("../../../../tests/samples/judging/archives/pax.tar.gz"),
    ];

    /// What lands in the folder. Nothing may land beside it.
    fn unpack(archive: &[u8], allowance: u64) -> io::Result<Vec<String>> {
        let scratch = Scratch::new()?;
        let (file, folder) = (scratch.path().join("archive"), scratch.path().join("a/b/inside"));
        fs::write(&file, archive)?;
        fs::create_dir_all(&folder)?;
        let unpacked = Unpacker::new(allowance).unpack(&file, &folder);
        assert_eq!(tree::walk(scratch.path(), |path| path == folder)?.len(), 3);
        let entries = tree::walk(&folder, |_| false)?;
        assert!(entries.iter().all(|(_, kind)| !kind.is_symlink()));
        let size = |path: &Path| fs::read(folder.join(path)).map_or(0, |bytes| bytes.len() as u64);
        assert!(entries.iter().map(|(path, _)| size(path)).sum::<u64>() <= allowance + 1);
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
            assert_eq!(
                unpack(archive, 1 << 20).unwrap_err().to_string(),
                "it holds more than 1 MiB"
            );
            assert!(unpack(&archive[..archive.len() - 9], 2 << 20).is_err());
        }
    }

    #[test]
    fn damage_never_panics_or_escapes() {
        let mut tar = Vec::new();
        MultiGzDecoder::new(SAMPLES[3]).take(12 << 10).read_to_end(&mut tar).unwrap();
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
