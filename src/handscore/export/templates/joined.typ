// The pages of several PDFs, one after another.
#let data = json(bytes(sys.inputs.data))
#set document(title: data.title)
#set page(width: auto, height: auto, margin: 0pt)
#for (file, pages) in data.parts {
  for number in range(1, pages + 1) { page(image(file, page: number)) }
}
