//! Fills in Moodle's grading worksheet, and changes no byte but those of the marks.
//!
//! The rules come from Moodle's importer, in `mod/assign/feedback/offline/`. It reads UTF-8, finds
//! its columns by their names in the teacher's language, and skips a grade that is empty, locked or
//! above the maximum. A row's identifier ends with the number in the name of the student's folder.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::roster::moodle_number;
use super::row::Row;
use crate::grade::ini;
use crate::grade::report::points;
use format::Note;
use format::text::quote;

// The names of each column in English and in French, in small letters.
const IDENTIFIER: [&str; 2] = ["identifier", "identifiant"];
const GRADE: [&str; 2] = ["grade", "note"];
const MAXIMUM: [&str; 2] = ["maximum grade", "note maximale"];
const MODIFIED: [&str; 2] = ["last modified (grade)", "dernière modification (note)"];
const CAN_CHANGE: [&str; 2] = ["grade can be changed", "la note peut être modifiée"];

pub struct Worksheet {
    text: Vec<u8>,
    students: Vec<Student>,
}

/// A row of the worksheet.
struct Student {
    number: u64,
    grade: Field,
    maximum: f64,
    /// Whether the teacher's language writes `12,50`.
    has_decimal_comma: bool,
    is_locked: bool,
}

#[derive(Clone)]
struct Field {
    value: String,
    /// Where the field lies in the file, with its quotes.
    span: Range<usize>,
}

/// A worksheet with its marks.
pub struct Filled {
    pub text: Vec<u8>,
    pub count: usize,
    /// A line for each mark that was left out, or that replaced a different one.
    pub notes: Vec<String>,
}

impl Worksheet {
    pub fn parse(text: Vec<u8>) -> Result<Self, Note> {
        let line_at =
            |offset: usize| 1 + memchr::memchr_iter(b'\n', &text[..offset]).count() as u64;
        if let Err(error) = str::from_utf8(&text) {
            let cause = "this is not UTF-8: use the file as Moodle gives it";
            return Err(Note::new(line_at(error.valid_up_to()), cause));
        }
        // A spreadsheet may have saved the file with another separator.
        let tables = [b',', b';', b'\t'].into_iter().map(|separator| records(&text, separator));
        let table = tables.max_by_key(|table| table.first().map(Vec::len)).unwrap_or_default();
        let header = table.first().map_or(&[][..], Vec::as_slice);
        let find = |names: [&str; 2]| {
            header
                .iter()
                .position(|field| names.contains(&field.value.trim().to_lowercase().as_str()))
        };
        let column = |names @ [english, french]: [&str; 2]| {
            let cause = format!(
                "no column is named '{english}' or '{french}': expected Moodle's grading worksheet, \
                 in English or French, for an assignment that is graded in points"
            );
            find(names).ok_or(Note::new(1, cause))
        };
        let (identifier, grade, maximum) = (column(IDENTIFIER)?, column(GRADE)?, column(MAXIMUM)?);
        column(MODIFIED)?;

        let mut students = Vec::new();
        for fields in table.iter().skip(1) {
            let refusal = |cause: String| Note::new(line_at(fields[0].span.start), cause);
            if fields.len() != header.len() {
                return Err(refusal(format!("{} cells, not {}", fields.len(), header.len())));
            }
            let [identifier, maximum] = [identifier, maximum].map(|at| fields[at].value.trim());
            let expected = |what, found: &str| {
                refusal(format!("expected {what}, not {}", quote(found.as_bytes())))
            };
            let digits = identifier.rsplit(|character: char| !character.is_ascii_digit()).next();
            let number = digits.and_then(|digits| digits.parse().ok());
            students.push(Student {
                number: number.ok_or_else(|| expected("a participant's number", identifier))?,
                grade: fields[grade].clone(),
                maximum: ini::number(maximum)
                    .ok_or_else(|| expected("a maximum grade", maximum))?,
                has_decimal_comma: maximum.contains(','),
                is_locked: find(CAN_CHANGE)
                    .is_some_and(|at| ["No", "Non"].contains(&fields[at].value.as_str())),
            });
        }
        Ok(Self { text, students })
    }

    /// Whether the worksheet has a row for the submission of this name.
    pub fn has(&self, name: &str) -> bool {
        moodle_number(name)
            .is_some_and(|number| self.students.iter().any(|one| one.number == number))
    }

    /// Writes each mark on the worksheet's own scale. A student without a mark keeps their cell.
    pub fn fill(&self, rows: &[Row]) -> Filled {
        let missing = rows.iter().filter(|row| !self.has(&row.name));
        let notes = missing.map(|row| format!("{}: not in the worksheet", row.name)).collect();
        let (mut filled, mut copied) = (Filled { text: Vec::new(), count: 0, notes }, 0);
        for student in &self.students {
            let own = rows.iter().filter(|row| moodle_number(&row.name) == Some(student.number));
            let marked: Vec<_> = own.filter_map(|row| Some((&row.name, row.percent?))).collect();
            let Some(&(name, percent)) = marked.first() else { continue };
            if student.is_locked || marked.len() > 1 {
                let cause = if student.is_locked {
                    "Moodle has locked this grade"
                } else {
                    "several submissions have this number"
                };
                filled.notes.push(format!("{name}: left out of the worksheet, as {cause}"));
                continue;
            }
            let grade = points(percent, student.maximum).min(student.maximum);
            if let Some(old) = ini::number(&student.grade.value).filter(|&old| old != grade) {
                filled.notes.push(format!("{name}: {grade} replaces {old} in the worksheet"));
            }
            let cell = match student.has_decimal_comma {
                true => format!("\"{grade:.2}\"").replace('.', ","),
                false => format!("{grade:.2}"),
            };
            filled.text.extend(&self.text[copied..student.grade.span.start]);
            filled.text.extend(cell.as_bytes());
            (copied, filled.count) = (student.grade.span.end, filled.count + 1);
        }
        filled.text.extend(&self.text[copied..]);
        filled
    }
}

/// The fields of each record of a CSV file.
fn records(text: &[u8], separator: u8) -> Vec<Vec<Field>> {
    let (mut reader, mut value) =
        (ReaderBuilder::new().delimiter(separator).build(), vec![0; text.len() + 1]);
    let (mut records, mut fields) = (Vec::new(), Vec::new());
    let (mut start, mut position, mut length) = (0, 0, 0);
    loop {
        let (result, read, written) = reader.read_field(&text[position..], &mut value[length..]);
        (position, length) = (position + read, length + written);
        let record_end = match result {
            ReadFieldResult::Field { record_end } => record_end,
            ReadFieldResult::InputEmpty => continue,
            ReadFieldResult::End | ReadFieldResult::OutputFull => return records,
        };
        // The reader has also taken the byte that ends the field, and any blank lines before it.
        let end = position - usize::from(read > 0);
        start += text[start..end].iter().take_while(|byte| b"\r\n".contains(byte)).count();
        fields.push(Field {
            value: String::from_utf8_lossy(&value[..length]).into(),
            span: start..end,
        });
        (start, length) = (position, 0);
        if record_end {
            records.push(std::mem::take(&mut fields));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ENGLISH: &str = include_str!("../../../../tests/samples/judging/worksheet-en.csv");
    const FRENCH: &str = include_str!("../../../../tests/samples/judging/worksheet-fr.csv");

    fn fill(text: &str) -> (String, Vec<String>) {
        let row = |(number, percent)| Row {
            name: format!("A_B_{number}_assignsubmission_file"),
            percent,
            ..Row::default()
        };
        let marks =
            [(1, Some(67.0)), (11, Some(100.0)), (12, None), (13, Some(50.0)), (99, Some(1.0))];
        let filled = Worksheet::parse(text.into()).unwrap().fill(&marks.map(row));
        (String::from_utf8(filled.text).unwrap(), filled.notes)
    }

    #[test]
    fn only_the_marks_change_and_they_are_on_the_worksheets_scale() {
        let english =
            ENGLISH.replacen(",,100.00", ",67.00,100.00", 1).replace(",40.00,", ",100.00,");
        let french =
            FRENCH.replacen(",,\"20", ",\"13,40\",\"20", 1).replace("\"8,00\"", "\"20,00\"");
        let variants: [fn(&str) -> String; 4] = [
            str::to_owned,
            |text| text.replace('\n', "\r\n"),
            |text| text.trim_start_matches('\u{feff}').trim_end().to_owned(),
            |text| text.replace(",", ";").replace(";00\"", ",00\"").replace(";40\"", ",40\""),
        ];
        for (sample, wanted) in [(ENGLISH, english), (FRENCH, french)] {
            for variant in variants {
                let (text, notes) = fill(&variant(sample));
                assert_eq!(text, variant(&wanted));
                let causes = ["not in the worksheet", "replaces", "locked"];
                assert!(
                    notes.len() == 3
                        && notes.iter().zip(causes).all(|(it, cause)| it.contains(cause))
                );
            }
        }
    }

    #[test]
    fn what_moodle_would_refuse_is_refused() {
        let refusal = |text: &[u8]| Worksheet::parse(text.into()).err().unwrap();
        assert!(refusal(b"").text.contains("'identifier'"));
        assert!(
            refusal(ENGLISH.replace("Maximum Grade", "Scale").as_bytes())
                .text
                .contains("in points")
        );
        assert!(refusal(ENGLISH.replace("(grade)", "").as_bytes()).text.contains("last modified"));
        assert_eq!(refusal(ENGLISH.replace(",40.00", "").as_bytes()).line, 4);
        assert!(refusal(b"Identifiant\nZo\xe9").text.contains("UTF-8"));
    }
}
